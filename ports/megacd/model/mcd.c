#include "ports/megacd/model/mcd.h"

const detail_t mcd_detail = {
    .slices = 20,
    .sprites = MCD_SPRITES,
    .hud_items = 32,
    .fork_toll = PERCENT(42),
    .view_metres = 256,
    .slice_bits = 3,
    .doublings = {20 * METRE, 56 * METRE},
    .vehicle_range = 224 * METRE,
    .scenery_range = 144 * METRE,
    .minor_range = 72 * METRE,
    .spacing = 4,
    .distant_spacing = 16,
    .shows_rest_off_road_only = true,
    .puffs_per_wheel = 1,
    .facets = 260,
    .vista_range = 320 * METRE,
    .flat_fine_range = 76 * METRE,
    .keeps_level = true,
    .is_narrow = true,
    .has_plain_hud = true,
    .vehicles_bring_shadows = true,
};

static void load(uint16_t *to, const uint16_t *from, int32_t words)
{
    for (int32_t i = 0; i < words; i++)
        to[i] = from[i];
}

static void name_dash(mcd_painter_t *painter)
{
    for (int32_t row = 0; row < DASH_ROWS; row++) {
        const uint16_t *source =
            &mcd_art.cockpit.names[(size_t)(DASH_ROW - BONNET_ROW + row) * SCREEN_COLUMNS];
        uint16_t *names = painter->ground_names[row];
        for (size_t i = 0; i < SCREEN_COLUMNS; i++)
            names[i] = (uint16_t)(source[i] + (PALETTE_VEHICLES << NAME_PALETTE_SHIFT) + VRAM_CAR);
        queue_add(&painter->delivery.hidden, mcd_names_at(NAMES_DASH + row), names, SCREEN_COLUMNS);
    }
}

void mcd_load(mcd_painter_t *painter, uint16_t *word_ram)
{
    queue_t *queue = &painter->delivery.hidden;
    for (size_t i = 0; i < sizeof *painter; i++)
        ((uint8_t *)painter)[i] = 0;
    painter->word_ram = word_ram;
    load(word_ram, mcd_art.stamps, mcd_art.stamp_count * STAMP_WORDS);
    load(&word_ram[WORD_RAM_MAPS], mcd_art.maps, mcd_art.map_count * MAP_WORDS);
    queue_add(queue, VRAM_TYPE * TILE_WORDS, mcd_art.small_type, SMALL_MARKS * TILE_WORDS);
    int32_t tile = VRAM_FIXTURES;
    for (const mosaic_t *fixture = mcd_art.fixtures; fixture < mcd_art.fixtures + SKY_FIXTURES;
         fixture++) {
        queue_add(queue, tile * TILE_WORDS, fixture->tiles, fixture->tile_count * TILE_WORDS);
        tile += fixture->tile_count;
    }
    name_dash(painter);
    mcd_fix_hud_lines(painter);
}

void mcd_start(mcd_painter_t *painter, uint16_t *word_ram, mcd_vdp_t *vdp)
{
    mcd_load(painter, word_ram);
    vdp->names[PLANE_A] = vdp->names[PLANE_B] = VRAM_NAMES * TILE_WORDS;
    vdp->sprite_table = VRAM_SPRITE_TABLE * TILE_WORDS;
    while (!mcd_use_blank(&painter->delivery, vdp, &TELEVISION_NTSC))
        continue;
}

void mcd_draw(mcd_painter_t *painter, const scene_t *scene)
{
    painter->scene = scene;
    painter->page = 1 - painter->page;
    painter->traces = 0;
    painter->tally = (mcd_tally_t){0};
    painter->has_cockpit = scene->sprite_count > 0 &&
                           scene_sprite(scene, scene->sprite_order[0])->art == ART_STEERING_WHEEL;
    /* The two kinds of ground keep their names in different places. */
    if (HAS_STUNTS && painter->has_vista != (scene->vista != NULL)) {
        painter->has_vista = scene->vista != NULL;
        painter->sky_theme = NULL;
        painter->named_cells[0] = painter->named_cells[1] = 0;
    }
    const bool is_vista = HAS_STUNTS && painter->has_vista;
    painter->own_road = !is_vista && scene->slices[1].divide < 0;
    queue_clear(&painter->delivery.hidden);
    queue_clear(&painter->delivery.at_flip);

    const int32_t end_line = painter->has_cockpit ? DASH_ROW * TILE_SIDE : CONSOLE_HEIGHT;
    painter->ground.end_line = end_line;
    if (is_vista)
        flat_aim(&painter->lens, scene, end_line + 2 * BANK_ROWS);
    else
        lens_aim(&painter->lens, scene, HIGHEST_GROUND_LINE, end_line + 2 * BANK_ROWS);
    mcd_mix_palettes(painter);
    (is_vista ? mcd_paint_vista : mcd_paint_ground)(painter);
    const int32_t first_tile = painter->fresh_tiles;
    if (!is_vista)
        mcd_paint_sky(painter);
    mcd_paint_hud(painter);
    mcd_paint_objects(painter);
    mcd_scroll_planes(painter);
    queue_add(&painter->delivery.hidden, mcd_page_tile(painter, first_tile) * TILE_WORDS,
              &painter->word_ram[mcd_image_of(first_tile)],
              (painter->fresh_tiles - first_tile) * TILE_WORDS);
    asic_await();
}
