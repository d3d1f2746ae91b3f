/* Sprites and the backdrop, through the overwrite image. Nothing can be blended with what is in the
 * frame buffer, so haze and opacity are woven. */
#include "ports/32x/model/painter.h"

enum { SHADOW_INK = INK_LIT + 1 };

static const uint8_t no_colours[INK_COUNT];

/* `haziness` is how many of the square's two diagonals take the hazy table. */
static weave_t weave_of(const uint8_t *clear, const uint8_t *hazy, int32_t haziness,
                        ratio_t opacity)
{
    const uint8_t *first = haziness > 1 ? hazy : clear;
    const uint8_t *second = haziness > 0 ? hazy : clear;
    const int32_t quarters = (opacity + ONE / 8) / (ONE / 4);
    return (weave_t){{{quarters > 0 ? first : no_colours, quarters > 2 ? second : no_colours},
                      {quarters > 3 ? second : no_colours, quarters > 1 ? first : no_colours}}};
}

static void fill_table(uint8_t *table, int32_t count, int32_t first_colour)
{
    for (int32_t i = 0; i < count; i++)
        table[i] = (uint8_t)(first_colour + i);
}

static void choose_colours(uint8_t clear[INK_COUNT], uint8_t hazy[INK_COUNT],
                           const mars_painter_t *painter, const sprite_t *sprite)
{
    fill_table(clear, INK_COUNT, 0);
    fill_table(hazy, INK_COUNT, 0);
    fill_table(&hazy[INK_LIT], INK_GLOWING - INK_LIT, COLOUR_HAZY_LIT);
    fill_table(&hazy[INK_THEMED], THEMED_INKS, COLOUR_HAZY_THEMED);
    if (sprite->theme != painter->scene->sky.to) {
        const int32_t guest = COLOUR_GUESTS + (sprite->theme != painter->guests[0]) * THEMED_INKS;
        fill_table(&clear[INK_THEMED], THEMED_INKS, guest);
        fill_table(&hazy[INK_THEMED], THEMED_INKS, guest);
    }
    if (sprite->lamps > PERCENT(60))
        clear[INK_LAMP] = hazy[INK_LAMP] = COLOUR_LAMP_ON;
    for (size_t i = 0; i < PAINT_SHADES && sprite->paint != painter->scene->subject_paint; i++) {
        const uint8_t ink = mars_art.nearest_inks[paint_hue(sprite->paint)][i];
        clear[INK_PAINTED + i] = clear[ink];
        hazy[INK_PAINTED + i] = hazy[ink];
    }
}

/* A chequered oval, or a band for the shadow of what spans the road. */
static void paint_shadow(mars_painter_t *painter, const sprite_t *shadow)
{
    /* How wide a circle is at each eighth of the way from its edge to its middle. */
    static const ratio_t chords[8] = {5702, 9551, 11897, 13546, 14733, 15563, 16093, 16352};
    const lens_t *lens = &painter->lens;
    const length_t near_z = max32(shadow->z - shadow->scale[2], LENS_NEAR);
    const length_t far_z = shadow->z + shadow->scale[2];
    if (far_z <= near_z || shadow->opacity < PERCENT(12))
        return;
    const int32_t scale = lens_scale(lens, max32(shadow->z, LENS_NEAR));
    const int32_t top =
        lens_fine_y(lens, shadow->y + fixed_scale(shadow->scale[2], shadow->shear_y),
                    lens_scale(lens, far_z)) /
        FINE;
    const int32_t end =
        1 + lens_fine_y(lens, shadow->y + fixed_scale(near_z - shadow->z, shadow->shear_y),
                        lens_scale(lens, near_z)) /
                FINE;
    if (end <= top)
        return;
    const int32_t x = CONSOLE_WIDTH / 2 + fixed_scale(shadow->x, scale) / FINE;
    const int32_t radius = fixed_scale(shadow->scale[0], scale) / FINE;
    const int32_t step = 16 * ONE / (end - top);
    const int32_t last =
        min32(end, shadow->slice >= 0 ? lens->skyline[shadow->slice] : CONSOLE_HEIGHT);
    for (int32_t line = max32(top, lens->top_line); line < last; line++) {
        const int32_t sixteenth = ((line - top) * step + step / 2) >> 14;
        const int32_t half = shadow->art == ART_SQUARE_SHADOW
                                 ? radius
                                 : fixed_scale(radius, chords[min32(sixteenth, 15 - sixteenth)]);
        if (max32(x - half, 0) < min32(x + half, CONSOLE_WIDTH))
            mars_paint_span(painter, line, max32(x - half, 0), min32(x + half, CONSOLE_WIDTH),
                            line & 1 ? mars_pair(SHADOW_INK, 0) : mars_pair(0, SHADOW_INK));
    }
}

static bool is_shadow(const sprite_t *sprite)
{
    return sprite->art == ART_ROUND_SHADOW || sprite->art == ART_SQUARE_SHADOW;
}

void mars_place_objects(mars_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    painter->covers.count = 0;
    for (int32_t i = 0; i < scene->sprite_count; i++) {
        const sprite_t *sprite = scene_sprite(scene, scene->sprite_order[i]);
        placing_t *placing = &painter->placings[i];
        placing->covers = painter->covers.count;
        placing->shows =
            !is_shadow(sprite) && sprite->opacity >= ONE / 8 &&
            atlas_place(&placing->figure, &mars_art.atlas, &painter->lens, sprite, MOST_ZOOM);
        if (!placing->shows)
            continue;
        /* Bulky scenery is drawn at half the resolution. */
        const art_role_t role = art_describe(sprite->art)->role;
        figure_t *figure = &placing->figure;
        placing->is_coarse = (role == ROLE_PROP || role == ROLE_PLANT) && cover_is_bulky(figure);
        if (placing->is_coarse && figure->has_smaller_cel &&
            4 * figure->width <= 5 * figure->cel->width)
            figure->cel++;
        if (sprite->opacity == ONE && scene->vista == NULL)
            cover_add(&painter->covers, figure);
    }
}

static bool find_screen(screen_t *screen, mars_painter_t *painter, int32_t covers,
                        const figure_t *figure)
{
    painter->tally.cover_tests += covers;
    return cover_screen(screen, &painter->covers, covers, figure);
}

void mars_paint_object(mars_painter_t *painter, int32_t rank)
{
    const sprite_t *sprite = scene_sprite(painter->scene, painter->scene->sprite_order[rank]);
    const placing_t *placing = &painter->placings[rank];
    const figure_t *figure = &placing->figure;
    screen_t screen;
    if (is_shadow(sprite)) {
        paint_shadow(painter, sprite);
    } else if (placing->shows && find_screen(&screen, painter, placing->covers, figure)) {
        uint8_t clear[INK_COUNT];
        uint8_t hazy[INK_COUNT];
        screen.is_coarse = placing->is_coarse;
        choose_colours(clear, hazy, painter, sprite);
        const weave_t weave =
            weave_of(clear, hazy, (sprite->haze > PERCENT(14)) + (sprite->haze > PERCENT(26)),
                     sprite->opacity);
        mars_paint_figure(painter, figure, &weave, &screen, figure->top, figure->end_line);
    }
}

void mars_paint_objects(mars_painter_t *painter)
{
    for (int32_t rank = painter->scene->sprite_count - 1; rank >= 0; rank--)
        mars_paint_object(painter, rank);
}

static void choose_sky_colours(uint8_t table[SKY_INK_COUNT], const scene_t *scene,
                               const sprite_t *piece, bool is_hazy)
{
    table[0] = 0;
    table[SKY_INK_WINDOW] = COLOUR_FAR_WINDOW;
    table[SKY_INK_CAP] = COLOUR_SUN + 1;
    if (art_describe(piece->art)->role == ROLE_SKYLINE) {
        const bool is_near = piece->paint == theme_colour(scene->sky.from, THEME_NEAR) ||
                             piece->paint == theme_colour(scene->sky.to, THEME_NEAR);
        fill_table(&table[SKY_INK_SHADE], SKY_SHADES,
                   COLOUR_SKYLINES + (2 * is_near + is_hazy) * SKY_SHADES);
        return;
    }
    for (size_t i = 0; i < SKY_SHADES; i++)
        table[SKY_INK_SHADE + i] =
            (uint8_t)((piece->art == ART_CLOUD ? COLOUR_CLOUD : COLOUR_SUN) + (i > 0));
}

void mars_paint_backdrop(mars_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    for (int32_t i = scene->backdrop_count - 1; i >= 0; i--) {
        const sprite_t *piece = &scene->backdrop[i];
        figure_t figure;
        screen_t screen;
        if (piece->opacity < ONE / 8 ||
            !atlas_place(&figure, &mars_art.atlas, &painter->lens, piece, MOST_ZOOM) ||
            !find_screen(&screen, painter, painter->covers.count, &figure))
            continue;
        uint8_t clear[SKY_INK_COUNT];
        uint8_t hazy[SKY_INK_COUNT];
        choose_sky_colours(clear, scene, piece, false);
        choose_sky_colours(hazy, scene, piece, true);
        /* It pales toward its foot, in three bands. */
        const int32_t edges[4] = {figure.top, figure.top + figure.height / 2,
                                  figure.top + figure.height * 3 / 4, figure.end_line};
        for (int32_t band = 0; band < 3; band++) {
            const weave_t weave = weave_of(clear, hazy, band, piece->opacity);
            mars_paint_figure(
                painter, &figure, &weave, &screen, edges[band],
                min32(edges[band + 1], min32(figure.end_line, painter->lens.top_line)));
        }
    }
}
