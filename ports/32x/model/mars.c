#include "ports/32x/model/mars.h"

const detail_t mars_detail = {
    .slices = MAX_LENS_SLICES,
    .sprites = MARS_SPRITES,
    .backdrop_sprites = 64,
    .hud_items = 112,
    .view_metres = 512,
    .slice_bits = 2,
    .doublings = {28 * METRE, 96 * METRE},
    .vehicle_range = 400 * METRE,
    .scenery_range = 224 * METRE,
    .minor_range = 112 * METRE,
    .shadow_range = 90 * METRE,
    .spacing = 4,
    .distant_spacing = 8,
    .puffs_per_wheel = 3,
    .facets = MOST_FLAT_FACETS,
    .vista_range = 560 * METRE,
    .fine_range = 84 * METRE,
    .flat_fine_range = 84 * METRE,
    .has_haze = true,
    .is_narrow = true,
    .vehicles_bring_shadows = true,
};

void mars_start(mars_painter_t *painter, mars_vdp_t *vdp)
{
    painter->vdp = vdp;
    for (int32_t buffer = 0; buffer < 2; buffer++) {
        for (int32_t line = 0; line < CONSOLE_HEIGHT; line++)
            mars_write_word(vdp, (uint16_t)line,
                            (uint16_t)(MARS_LINE_TABLE_WORDS + line * LINE_WORDS));
        mars_swap(vdp);
    }
}

void mars_draw(mars_painter_t *painter, const scene_t *scene)
{
    painter->scene = scene;
    painter->tally = (mars_tally_t){0};
    const bool is_vista = HAS_STUNTS && scene->vista != NULL;
    if (is_vista)
        flat_aim(&painter->lens, scene, CONSOLE_HEIGHT);
    else
        lens_aim(&painter->lens, scene, 0, CONSOLE_HEIGHT);
    mars_mix_palette(painter);
    mars_place_objects(painter);
    if (is_vista) {
        mars_paint_vista(painter);
    } else {
        mars_paint_sky(painter);
        mars_paint_backdrop(painter);
        mars_paint_ground(painter);
        mars_paint_objects(painter);
    }
    mars_paint_hud(painter);
}

void mars_show(const mars_painter_t *painter)
{
    for (size_t i = 0; i < MARS_COLOURS; i++)
        painter->vdp->palette[i] = painter->palette[i];
    mars_swap(painter->vdp);
}
