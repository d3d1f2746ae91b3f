/* Sprites and the backdrop, through the overwrite image. Nothing can be blended with what is in the
 * frame buffer, so haze and opacity are woven. */
#include "ports/32x/model/spans.h"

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

static const colouring_t *colouring_of(const mars_painter_t *painter, const sprite_t *sprite)
{
    const scene_t *scene = painter->scene;
    const int32_t theme =
        sprite->theme == scene->sky.to ? 0 : 1 + (sprite->theme != painter->guests[0]);
    return &mars_art.colourings[theme][sprite->lamps > PERCENT(60)]
                               [sprite->paint == scene->subject_paint ? OWN_PAINT
                                                                      : paint_hue(sprite->paint)];
}

static lines_t place_shadow(decal_t *decal, const lens_t *lens, const sprite_t *shadow)
{
    const length_t near_z = max32(shadow->z - shadow->scale[2], LENS_NEAR);
    const length_t far_z = shadow->z + shadow->scale[2];
    if (far_z <= near_z || shadow->opacity < PERCENT(12))
        return (lines_t){0};
    const int32_t scale = lens_scale(lens, max32(shadow->z, LENS_NEAR));
    const int32_t top =
        lens_fine_y(lens, shadow->y + fixed_scale(shadow->scale[2], shadow->shear_y),
                    lens_scale(lens, far_z)) /
        FINE;
    const int32_t end =
        1 + lens_fine_y(lens, shadow->y + fixed_scale(near_z - shadow->z, shadow->shear_y),
                        lens_scale(lens, near_z)) /
                FINE;
    const int32_t x = CONSOLE_WIDTH / 2 + fixed_scale(shadow->x, scale) / FINE;
    const int32_t radius = fixed_scale(shadow->scale[0], scale) / FINE;
    if (end <= top || x + radius <= 0 || x - radius >= CONSOLE_WIDTH ||
        max32(radius, abs32(top)) > INT16_MAX / 2)
        return (lines_t){0};
    decal->rows = NULL;
    decal->left = (int16_t)(x - radius);
    decal->width = (int16_t)(2 * radius);
    decal->top = (int16_t)top;
    decal->row_step = shadow->art == ART_SQUARE_SHADOW ? 0 : 16 * TEXEL_ONE / (end - top);
    return mars_lines(
        max32(top, lens->top_line),
        min32(end, shadow->slice >= 0 ? lens->skyline[shadow->slice] : CONSOLE_HEIGHT));
}

/* A chequered oval, or a band for the shadow of what spans the road. */
static void paint_shadow(mars_painter_t *painter, const decal_t *decal, lines_t lines)
{
    /* How wide a circle is at each sixteenth of the way across it. */
    static const int16_t chords[16] = {5702,  9551,  11897, 13546, 14733, 15563, 16093, 16352,
                                       16352, 16093, 15563, 14733, 13546, 11897, 9551,  5702};
    const int32_t radius = decal->width >> 1;
    const int32_t x = decal->left + radius;
    for (int32_t line = lines.first; line < lines.end; line++) {
        const uint32_t sixteenth =
            (uint32_t)((line - decal->top) * decal->row_step + (decal->row_step >> 1)) >> 16;
        const int32_t half = decal->row_step == 0 ? radius : fixed_mul(radius, chords[sixteenth]);
        if (max32(x - half, 0) < min32(x + half, CONSOLE_WIDTH))
            mars_write_span(painter, line, max32(x - half, 0), min32(x + half, CONSOLE_WIDTH),
                            line & 1 ? mars_pair(SHADOW_INK, 0) : mars_pair(0, SHADOW_INK));
    }
}

void mars_paint_decal(mars_painter_t *painter, const decal_t *decal, lines_t lines)
{
    (decal->rows != NULL ? mars_paint_cel : paint_shadow)(painter, decal, lines);
}

/* Returns false if it is hidden. */
static bool place_figure(decal_t *decal, mars_painter_t *painter, const figure_t *figure)
{
    const cel_t *cel = figure->cel;
    TALLY(painter, cover_tests, painter->covers.count);
    if (!cover_screen(&decal->screen, &painter->covers, figure))
        return false;
    decal->rows = &mars_art.texels[cel->data];
    /* Even, so that the middle of a pixel is at a whole number. */
    decal->step = (int32_t)((uint32_t)cel->width * TEXEL_ONE / (uint32_t)figure->width & ~1U);
    decal->row_step = (int32_t)((uint32_t)cel->height * TEXEL_ONE / (uint32_t)figure->height);
    decal->zoom = UINT32_MAX / (uint32_t)decal->step;
    decal->left = (int16_t)figure->left;
    decal->width = (int16_t)figure->width;
    decal->top = (int16_t)figure->top;
    decal->is_mirrored = figure->is_mirrored;
    /* Where a texel covers two pixels or more, nothing is lost by doubling it. */
    decal->form = decal->step <= TEXEL_ONE / 2 ? SWEEP_WORDS : SWEEP_PIXELS;
    return true;
}

static lines_t place_object(decal_t *decal, mars_painter_t *painter, const sprite_t *sprite)
{
    figure_t figure;
    if (sprite->opacity < ONE / 8 ||
        !atlas_place(&figure, &mars_art.atlas, &painter->lens, sprite, MOST_ZOOM))
        return (lines_t){0};
    /* Bulky scenery is drawn at half the resolution. */
    const art_role_t role = art_describe(sprite->art)->role;
    const bool is_coarse = (role == ROLE_PROP || role == ROLE_PLANT) && cover_is_bulky(&figure);
    if (is_coarse && figure.has_smaller_cel && 4 * figure.width <= 5 * figure.cel->width)
        figure.cel++;
    if (!place_figure(decal, painter, &figure))
        return (lines_t){0};
    const colouring_t *colouring = colouring_of(painter, sprite);
    if (is_coarse)
        decal->form = sprite->opacity >= ONE * 7 / 8 ? SWEEP_SQUARES : SWEEP_WORDS;
    decal->weave =
        weave_of(colouring->clear, colouring->hazy,
                 (sprite->haze > PERCENT(14)) + (sprite->haze > PERCENT(26)), sprite->opacity);
    if (sprite->opacity == ONE && painter->scene->vista == NULL)
        cover_add(&painter->covers, &figure);
    return mars_lines(figure.top, figure.end_line);
}

void mars_place_objects(mars_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    painter->covers.count = 0;
    painter->decal_count = scene->sprite_count;
    for (int32_t i = 0; i < scene->sprite_count; i++) {
        const sprite_t *sprite = scene_sprite(scene, scene->sprite_order[i]);
        decal_t *decal = &painter->decals[i];
        painter->decal_lines[i] =
            sprite->art == ART_ROUND_SHADOW || sprite->art == ART_SQUARE_SHADOW
                ? place_shadow(decal, &painter->lens, sprite)
                : place_object(decal, painter, sprite);
    }
}

static const uint8_t *sky_colours(const scene_t *scene, const sprite_t *piece, bool is_hazy)
{
#define SKYLINE(layer) SHADES(COLOUR_SKYLINES + (layer)*SKY_SHADES, 1, 2, 3, 4)
#define SHADES(first, b, c, d, e)                                                                \
    {                                                                                            \
        0, first, (first) + (b), (first) + (c), (first) + (d), (first) + (e), COLOUR_FAR_WINDOW, \
            COLOUR_SUN + 1                                                                       \
    }
    static const uint8_t skylines[4][SKY_INK_COUNT] = {SKYLINE(0), SKYLINE(1), SKYLINE(2),
                                                       SKYLINE(3)};
    static const uint8_t cloud[SKY_INK_COUNT] = SHADES(COLOUR_CLOUD, 1, 1, 1, 1);
    static const uint8_t sun[SKY_INK_COUNT] = SHADES(COLOUR_SUN, 1, 1, 1, 1);
    if (art_describe(piece->art)->role != ROLE_SKYLINE)
        return piece->art == ART_CLOUD ? cloud : sun;
    const bool is_near = piece->paint == theme_colour(scene->sky.from, THEME_NEAR) ||
                         piece->paint == theme_colour(scene->sky.to, THEME_NEAR);
    return skylines[2 * is_near + is_hazy];
}

void mars_place_backdrop(mars_painter_t *painter)
{
    enum { BANDS = 3 };
    const scene_t *scene = painter->scene;
    for (const sprite_t *piece = scene->backdrop, *end = piece + scene->backdrop_count;
         piece < end && painter->decal_count + BANDS <= MARS_DECALS; piece++) {
        figure_t figure;
        decal_t decal;
        if (piece->opacity < ONE / 8 ||
            !atlas_place(&figure, &mars_art.atlas, &painter->lens, piece, MOST_ZOOM) ||
            !place_figure(&decal, painter, &figure))
            continue;
        if (piece->opacity == ONE) {
            figure.end_line = min32(figure.end_line, painter->lens.top_line);
            cover_add(&painter->covers, &figure);
        }
        /* A skyline pales toward its foot, in bands. */
        const uint8_t *clear = sky_colours(scene, piece, false);
        const uint8_t *hazy = sky_colours(scene, piece, true);
        const int32_t foot = min32(figure.end_line, painter->lens.top_line);
        const int32_t edges[BANDS + 1] = {figure.top,
                                          clear != hazy ? figure.top + (figure.height >> 1) : foot,
                                          figure.top + (figure.height * 3 >> 2), foot};
        for (int32_t band = 0; band < (clear != hazy ? BANDS : 1); band++) {
            decal.weave = weave_of(clear, hazy, band, piece->opacity);
            painter->decal_lines[painter->decal_count] =
                mars_lines(edges[band], min32(edges[band + 1], foot));
            painter->decals[painter->decal_count++] = decal;
        }
    }
}
