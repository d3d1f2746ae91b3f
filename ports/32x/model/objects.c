/* Sprites and the backdrop, through the overwrite image. Nothing can be blended with what is in the
 * frame buffer, so haze and opacity are dithered. */
#include "ports/32x/model/spans.h"

enum { SHADOW_INK = INK_LIT + 1 };

static const uint8_t no_colours[INK_COUNT];

/* `haziness` is how many of the square's two diagonals take the hazy table. */
static mars_dither_t dither_of(const uint8_t *clear, const uint8_t *hazy, int32_t haziness,
                               ratio_t opacity)
{
    const uint8_t *first = haziness > 1 ? hazy : clear;
    const uint8_t *second = haziness > 0 ? hazy : clear;
    const int32_t quarters = (opacity + ONE / 8) / (ONE / 4);
    return (mars_dither_t){
        {{quarters > 0 ? first : no_colours, quarters > 2 ? second : no_colours},
         {quarters > 3 ? second : no_colours, quarters > 1 ? first : no_colours}}};
}

static const mars_remap_t *remap_of(const mars_painter_t *painter, const sprite_t *sprite)
{
    const scene_t *scene = painter->scene;
    const int32_t theme =
        sprite->theme == scene->sky.to ? 0 : 1 + (sprite->theme != painter->next_themes[0]);
    return &mars_art.remaps[theme][sprite->lamps > PERCENT(60)]
                           [sprite->paint == scene->subject_paint ? OWN_PAINT
                                                                  : paint_hue(sprite->paint)];
}

static mars_lines_t place_shadow(mars_sprite_t *item, const projector_t *projector,
                                 const sprite_t *shadow)
{
    const length_t near_z = max32(shadow->z - shadow->scale[2], PROJECTOR_NEAR);
    const length_t far_z = shadow->z + shadow->scale[2];
    if (far_z <= near_z || shadow->opacity < PERCENT(12))
        return (mars_lines_t){0};
    const int32_t scale = projector_scale(projector, max32(shadow->z, PROJECTOR_NEAR));
    const int32_t top =
        projector_fine_y(projector, shadow->y + fixed_scale(shadow->scale[2], shadow->shear_y),
                         projector_scale(projector, far_z)) /
        FINE;
    const int32_t end =
        1 + projector_fine_y(projector,
                             shadow->y + fixed_scale(near_z - shadow->z, shadow->shear_y),
                             projector_scale(projector, near_z)) /
                FINE;
    const int32_t x = CONSOLE_WIDTH / 2 + fixed_scale(shadow->x, scale) / FINE;
    const int32_t radius = fixed_scale(shadow->scale[0], scale) / FINE;
    if (end <= top || x + radius <= 0 || x - radius >= CONSOLE_WIDTH ||
        max32(radius, abs32(top)) > INT16_MAX / 2)
        return (mars_lines_t){0};
    item->rows = NULL;
    item->left = (int16_t)(x - radius);
    item->width = (int16_t)(2 * radius);
    item->top = (int16_t)top;
    item->row_step = shadow->art == ART_SQUARE_SHADOW ? 0 : 16 * TEXEL_ONE / (end - top);
    return mars_lines(
        max32(top, projector->top_line),
        min32(end, shadow->slice >= 0 ? projector->skyline[shadow->slice] : CONSOLE_HEIGHT));
}

/* A chequered oval, or a band for the shadow of what spans the road. */
static void paint_shadow(mars_painter_t *painter, const mars_sprite_t *item, mars_lines_t lines)
{
    /* How wide a circle is at each sixteenth of the way across it. */
    static const int16_t chords[16] = {5702,  9551,  11897, 13546, 14733, 15563, 16093, 16352,
                                       16352, 16093, 15563, 14733, 13546, 11897, 9551,  5702};
    const int32_t radius = item->width >> 1;
    const int32_t x = item->left + radius;
    for (int32_t line = lines.first; line < lines.end; line++) {
        const uint32_t sixteenth =
            (uint32_t)((line - item->top) * item->row_step + (item->row_step >> 1)) >> 16;
        const int32_t half = item->row_step == 0 ? radius : fixed_mul(radius, chords[sixteenth]);
        if (max32(x - half, 0) < min32(x + half, CONSOLE_WIDTH))
            mars_write_span(painter, line, max32(x - half, 0), min32(x + half, CONSOLE_WIDTH),
                            line & 1 ? mars_pair(SHADOW_INK, 0) : mars_pair(0, SHADOW_INK));
    }
}

void mars_paint_sprite(mars_painter_t *painter, const mars_sprite_t *item, mars_lines_t lines)
{
    (item->rows != NULL ? mars_paint_bitmap : paint_shadow)(painter, item, lines);
}

/* Returns false if it is hidden. */
static bool place_bitmap(mars_sprite_t *item, mars_painter_t *painter,
                         const placed_bitmap_t *placed)
{
    const atlas_bitmap_t *bitmap = placed->bitmap;
    MARS_COUNT(painter, occluder_tests, painter->occluders.count);
    if (!occlusion_test(&item->occluders, &painter->occluders, placed))
        return false;
    item->rows = &mars_art.texels[bitmap->data];
    /* Even, so that the middle of a pixel is at a whole number. */
    item->step = (int32_t)((uint32_t)bitmap->width * TEXEL_ONE / (uint32_t)placed->width & ~1U);
    item->row_step = (int32_t)((uint32_t)bitmap->height * TEXEL_ONE / (uint32_t)placed->height);
    item->zoom = UINT32_MAX / (uint32_t)item->step;
    item->left = (int16_t)placed->left;
    item->width = (int16_t)placed->width;
    item->top = (int16_t)placed->top;
    item->is_mirrored = placed->is_mirrored;
    /* Where a texel covers two pixels or more, nothing is lost by doubling it. */
    item->form = item->step <= TEXEL_ONE / 2 ? BLIT_WORDS : BLIT_PIXELS;
    return true;
}

static mars_lines_t place_object(mars_sprite_t *item, mars_painter_t *painter,
                                 const sprite_t *sprite)
{
    placed_bitmap_t placed;
    if (sprite->opacity < ONE / 8 ||
        !atlas_place(&placed, &mars_art.atlas, &painter->projector, sprite, ATLAS_MAX_ZOOM))
        return (mars_lines_t){0};
    /* Bulky scenery is drawn at half the resolution. */
    const art_role_t role = art_describe(sprite->art)->role;
    const bool is_coarse = (role == ROLE_PROP || role == ROLE_PLANT) && occlusion_is_bulky(&placed);
    if (is_coarse && placed.has_smaller_bitmap && 4 * placed.width <= 5 * placed.bitmap->width)
        placed.bitmap++;
    if (!place_bitmap(item, painter, &placed))
        return (mars_lines_t){0};
    const mars_remap_t *remap = remap_of(painter, sprite);
    if (is_coarse)
        item->form = sprite->opacity >= ONE * 7 / 8 ? BLIT_SQUARES : BLIT_WORDS;
    item->dither =
        dither_of(remap->clear, remap->hazy,
                  (sprite->haze > PERCENT(14)) + (sprite->haze > PERCENT(26)), sprite->opacity);
    if (sprite->opacity == ONE && painter->scene->stunt == NULL)
        occlusion_add(&painter->occluders, &placed);
    return mars_lines(placed.top, placed.end_line);
}

void mars_place_objects(mars_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    painter->occluders.count = 0;
    painter->sprite_count = scene->sprite_count;
    for (int32_t i = 0; i < scene->sprite_count; i++) {
        const sprite_t *sprite = scene_sprite(scene, scene->sprite_order[i]);
        mars_sprite_t *item = &painter->sprites[i];
        painter->sprite_lines[i] =
            sprite->art == ART_ROUND_SHADOW || sprite->art == ART_SQUARE_SHADOW
                ? place_shadow(item, &painter->projector, sprite)
                : place_object(item, painter, sprite);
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
         piece < end && painter->sprite_count + BANDS <= MARS_PLACED_SPRITES; piece++) {
        placed_bitmap_t placed;
        mars_sprite_t item;
        if (piece->opacity < ONE / 8 ||
            !atlas_place(&placed, &mars_art.atlas, &painter->projector, piece, ATLAS_MAX_ZOOM) ||
            !place_bitmap(&item, painter, &placed))
            continue;
        if (piece->opacity == ONE) {
            placed.end_line = min32(placed.end_line, painter->projector.top_line);
            occlusion_add(&painter->occluders, &placed);
        }
        /* A skyline pales toward its foot, in bands. */
        const uint8_t *clear = sky_colours(scene, piece, false);
        const uint8_t *hazy = sky_colours(scene, piece, true);
        const int32_t foot = min32(placed.end_line, painter->projector.top_line);
        const int32_t edges[BANDS + 1] = {placed.top,
                                          clear != hazy ? placed.top + (placed.height >> 1) : foot,
                                          placed.top + (placed.height * 3 >> 2), foot};
        for (int32_t band = 0; band < (clear != hazy ? BANDS : 1); band++) {
            item.dither = dither_of(clear, hazy, band, piece->opacity);
            painter->sprite_lines[painter->sprite_count] =
                mars_lines(edges[band], min32(edges[band + 1], foot));
            painter->sprites[painter->sprite_count++] = item;
        }
    }
}
