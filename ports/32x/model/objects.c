/* Sprites and the backdrop, through the overwrite image. Nothing can be blended with what is in the
 * frame buffer, so haze and opacity are dithered. */
#include "ports/32x/model/spans.h"

enum { SHADOW_INK = INK_LIT + 1 };

/* `haziness` is how many of the square's two diagonals take the hazy table. */
static void set_dither(mars_dither_t *dither, const mars_ink_table_t *clear,
                       const mars_ink_table_t *hazy, int32_t haziness, ratio_t opacity)
{
    static const uint16_t none[INK_COUNT];
    const mars_ink_table_t *first = haziness > 1 ? hazy : clear;
    const mars_ink_table_t *second = haziness > 0 ? hazy : clear;
    dither->tables[0][0] = first->sides[0];
    dither->tables[1][1] = opacity >= ONE * 3 / 8 ? first->sides[1] : none;
    dither->tables[0][1] = opacity >= ONE * 5 / 8 ? second->sides[1] : none;
    dither->tables[1][0] = opacity >= ONE * 7 / 8 ? second->sides[0] : none;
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
    item->is_shadow = true;
    item->shadow = (mars_shadow_t){
        x, radius, top, shadow->art == ART_SQUARE_SHADOW ? 0 : 16 * TEXEL_ONE / (end - top)};
    return mars_lines(
        max32(top, projector->top_line),
        min32(end, shadow->slice >= 0 ? projector->skyline[shadow->slice] : CONSOLE_HEIGHT));
}

/* A chequered oval, or a band for the shadow of what spans the road. */
void mars_paint_shadow(mars_painter_t *painter, const mars_sprite_t *item, uint32_t first_line,
                       uint32_t end_line)
{
    /* How wide a circle is at each sixteenth of the way across it. */
    static const int16_t chords[16] = {5702,  9551,  11897, 13546, 14733, 15563, 16093, 16352,
                                       16352, 16093, 15563, 14733, 13546, 11897, 9551,  5702};
    const mars_shadow_t *shadow = &item->shadow;
    const int32_t x = shadow->x;
    for (int32_t line = (int32_t)first_line; line < (int32_t)end_line; line++) {
        const uint32_t sixteenth =
            (uint32_t)((line - shadow->top) * shadow->row_step + (shadow->row_step >> 1)) >> 16;
        const int32_t half =
            shadow->row_step == 0 ? shadow->radius : fixed_mul(shadow->radius, chords[sixteenth]);
        if (max32(x - half, 0) < min32(x + half, CONSOLE_WIDTH))
            mars_write_span(painter, line, max32(x - half, 0), min32(x + half, CONSOLE_WIDTH),
                            line & 1 ? mars_pair(SHADOW_INK, 0) : mars_pair(0, SHADOW_INK));
    }
}

/* A run gets each word that would take any of its texels. Both of its ends round inward, by more
 * than the error in `zoom` can add up to. */
static void set_scale(mars_blit_t *blit, const placed_bitmap_t *placed, uint32_t step,
                      uint32_t form)
{
    enum { SLACK = TEXEL_ONE / 128 };
    const uint32_t zoom = UINT32_MAX / step; /* words for each pair of texels */
    const uint32_t reach = form == BLIT_PIXELS ? zoom / 4 : 0;
    const uint32_t origin =
        (uint32_t)(placed->left + (placed->is_mirrored ? placed->width : 0) + 2 * BLIT_MARGIN);
    const uint32_t signed_zoom = placed->is_mirrored ? 0 - zoom : zoom;
    const uint32_t signed_step = placed->is_mirrored ? 0 - step : step;
    const uint32_t edge = (origin + 1) * (TEXEL_ONE / 2) + RUN_END_BIAS * signed_zoom;
    blit->left = (mars_linear_t){signed_zoom, edge - reach + SLACK};
    blit->right = edge + reach - SLACK;
    blit->texel = (mars_linear_t){2 * signed_step, (uint32_t)RUN_OFFSET_BIAS * TEXEL_ONE -
                                                       (origin + 1) * signed_step -
                                                       (form == BLIT_PIXELS ? TEXEL_ONE / 2 : 0)};
}

/* Returns false if it is hidden. `form` is the finest that it may have. */
static bool place_bitmap(mars_sprite_t *item, mars_painter_t *painter,
                         const placed_bitmap_t *placed, uint32_t form)
{
    const atlas_bitmap_t *bitmap = placed->bitmap;
    MARS_COUNT(painter, occluder_tests, painter->occluders.count);
    if (!occlusion_test(&item->occluders, &painter->occluders, placed))
        return false;
    MARS_COUNT(painter, bitmaps, 1);
    const uint32_t step = (uint32_t)bitmap->width * TEXEL_ONE / (uint32_t)placed->width;
    const uint32_t row_step = (uint32_t)bitmap->height * TEXEL_ONE / (uint32_t)placed->height;
    /* Where a texel covers two pixels or more, nothing is lost by doubling it. */
    if (form == BLIT_PIXELS && step <= TEXEL_ONE / 2)
        form = BLIT_WORDS;
    item->is_shadow = false;
    item->mode = (uint8_t)(placed->is_mirrored ? form + BLIT_MIRRORS : form);
    item->first_word = (uint8_t)((uint32_t)max32(placed->left, 0) / 2);
    item->end_word =
        (uint8_t)((uint32_t)min32(placed->left + placed->width + 1, CONSOLE_WIDTH) / 2);
    item->blit.rows = mars_bitmap_rows(placed);
    item->blit.row = (mars_linear_t){row_step, row_step / 2 - (uint32_t)placed->top * row_step};
    set_scale(&item->blit, placed, step, form);
    return true;
}

static mars_lines_t place_object(mars_sprite_t *item, mars_painter_t *painter,
                                 const sprite_t *sprite)
{
    const atlas_t *atlas = art_is_own(sprite->art) ? painter->own_atlas : &mars_art.atlas;
    placed_bitmap_t placed;
    if (sprite->opacity < ONE / 8 ||
        !atlas_place(&placed, atlas, &painter->projector, sprite, ATLAS_MAX_ZOOM))
        return (mars_lines_t){0};
    /* Bulky scenery is drawn at half the resolution. */
    const art_role_t role = track_art(painter->scene->track, sprite->art)->role;
    const bool is_coarse = (role == ROLE_PROP || role == ROLE_PLANT) && occlusion_is_bulky(&placed);
    if (is_coarse && placed.has_smaller_bitmap && 4 * placed.width <= 5 * placed.bitmap->width)
        placed.bitmap++;
    const uint32_t coarse_form = sprite->opacity >= ONE * 7 / 8 ? BLIT_SQUARES : BLIT_WORDS;
    if (!place_bitmap(item, painter, &placed, is_coarse ? coarse_form : BLIT_PIXELS))
        return (mars_lines_t){0};
    const mars_remap_t *remap = remap_of(painter, sprite);
    set_dither(&item->blit.dither, &remap->clear, &remap->hazy,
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

static int32_t sky_table_of(const scene_t *scene, const sprite_t *piece)
{
    if (art_describe(piece->art)->role != ROLE_SKYLINE)
        return piece->art == ART_CLOUD ? SKY_TABLE_CLOUD : SKY_TABLE_SUN;
    return piece->paint == theme_colour(scene->sky.from, THEME_NEAR) ||
                   piece->paint == theme_colour(scene->sky.to, THEME_NEAR)
               ? SKY_TABLE_NEAR
               : SKY_TABLE_FAR;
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
            !place_bitmap(&item, painter, &placed, BLIT_PIXELS))
            continue;
        if (piece->opacity == ONE) {
            placed.end_line = min32(placed.end_line, painter->projector.top_line);
            occlusion_add(&painter->occluders, &placed);
        }
        /* A skyline pales toward its foot, in bands. */
        const int32_t table = sky_table_of(scene, piece);
        const mars_ink_table_t *clear = &mars_art.sky_tables[table];
        const mars_ink_table_t *hazy = table < SKY_TABLE_CLOUD ? clear + 1 : clear;
        const int32_t foot = min32(placed.end_line, painter->projector.top_line);
        const int32_t edges[BANDS + 1] = {placed.top,
                                          clear != hazy ? placed.top + (placed.height >> 1) : foot,
                                          placed.top + (placed.height * 3 >> 2), foot};
        for (int32_t band = 0; band < (clear != hazy ? BANDS : 1); band++) {
            set_dither(&item.blit.dither, clear, hazy, band, piece->opacity);
            painter->sprite_lines[painter->sprite_count] =
                mars_lines(edges[band], min32(edges[band + 1], foot));
            painter->sprites[painter->sprite_count++] = item;
        }
    }
}
