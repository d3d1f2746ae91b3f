#include "ports/32x/model/mars.h"

const detail_t mars_detail = {
    .slices = MAX_PROJECTOR_SLICES,
    .sprites = MARS_SPRITES,
    .backdrop_sprites = 64,
    .hud_items = MARS_HUD_ITEMS,
    .view_metres = 512,
    .slice_bits = 2,
    .doublings = {28 * METRE, 96 * METRE},
    .vehicle_range = 400 * METRE,
    .scenery_range = 224 * METRE,
    .minor_range = 80 * METRE,
    .shadow_range = 64 * METRE,
    .spacing = 4,
    .distant_spacing = 8,
    .puffs_per_wheel = 3,
    .facets = CONSOLE_FACETS,
    .stunt_range = 560 * METRE,
    .fine_range = 84 * METRE,
    .flat_fine_range = 84 * METRE,
    .has_haze = true,
    .is_narrow = true,
    .vehicles_bring_shadows = true,
};

void mars_start(mars_vdp_t *vdp)
{
    for (int32_t buffer = 0; buffer < 2; buffer++) {
        for (int32_t line = 0; line < CONSOLE_HEIGHT; line++)
            mars_write_word(vdp, (uint32_t)line, (uint16_t)mars_first_word(line));
        mars_swap(vdp);
    }
}

void mars_prepare(mars_painter_t *painter, const scene_t *scene)
{
    painter->scene = scene;
    painter->stats = (mars_stats_t){0};
    projector_set_road(&painter->projector, scene, 0, CONSOLE_HEIGHT);
    mars_find_next_themes(painter);
    mars_place_objects(painter);
    mars_place_backdrop(painter);
    mars_bins_clear(&painter->sprite_bins);
    for (int32_t i = painter->sprite_count - 1; i >= 0; i--)
        mars_bins_add(&painter->sprite_bins, i, painter->sprite_lines[i]);
}

void mars_paint_ground_and_sky(mars_painter_t *painter)
{
    mars_mix_palette(painter);
    mars_place_hud(painter);
    mars_fill_ground_and_sky(painter);
    mars_await_fill(painter->vdp);
}

void mars_paint_strip(mars_painter_t *painter, int32_t turn)
{
    /* The busiest come first, so that two processors finish together. */
    static const uint8_t order[MARS_STRIPS] = {7, 6, 12, 8, 5, 11, 10, 9, 4, 1, 13, 3, 2, 0};
    const int32_t strip = order[turn];
    const int32_t top = strip * STRIP_LINES;
    const uint8_t *member = painter->sprite_bins.members[strip];
    for (const uint8_t *end = member + painter->sprite_bins.counts[strip]; member < end; member++) {
        const mars_lines_t *lines = &painter->sprite_lines[*member];
        mars_paint_sprite(painter, &painter->sprites[*member], (uint32_t)max32(lines->first, top),
                          (uint32_t)min32(lines->end, top + STRIP_LINES));
    }
    mars_paint_hud(painter, strip);
}

static void draw_stunt_scene(mars_painter_t *painter, const scene_t *scene)
{
    painter->scene = scene;
    painter->stats = (mars_stats_t){0};
    console_polygon_set_camera(&painter->projector, scene, CONSOLE_HEIGHT);
    mars_find_next_themes(painter);
    mars_mix_palette(painter);
    mars_place_objects(painter);
    mars_paint_stunt_scene(painter);
    mars_place_hud(painter);
    mars_await_fill(painter->vdp);
    for (int32_t strip = 0; strip < MARS_STRIPS; strip++)
        mars_paint_hud(painter, strip);
}

void mars_draw(mars_painter_t *painter, const scene_t *scene)
{
    if (HAS_STUNTS && scene->stunt != NULL) {
        draw_stunt_scene(painter, scene);
        return;
    }
    mars_prepare(painter, scene);
    mars_paint_ground_and_sky(painter);
    for (int32_t strip = 0; strip < MARS_STRIPS; strip++)
        mars_paint_strip(painter, strip);
}

void mars_show(const mars_painter_t *painter)
{
    for (size_t i = 0; i < MARS_COLOURS; i++)
        mars_set_colour(painter->vdp, i, painter->palette[i]);
    mars_swap(painter->vdp);
}
