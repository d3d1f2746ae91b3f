#include "ports/megacd/model/mcd.h"

const detail_t mcd_detail = {
    .slices = 20,
    .sprites = MCD_SPRITES,
    .scenery_limit = 13,
    .hud_items = 32,
    .fork_sprite_cost = PERCENT(35),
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
    .stunt_range = 320 * METRE,
    .flat_fine_range = 76 * METRE,
    .keeps_level = true,
    .is_narrow = true,
    .has_plain_hud = true,
    .vehicles_bring_shadows = true,
};

static void name_dash(mcd_painter_t *painter)
{
    for (int32_t row = 0; row < DASH_ROWS; row++) {
        const uint16_t *source =
            &mcd_art.cockpit.names[(size_t)(DASH_ROW - BONNET_ROW + row) * SCREEN_COLUMNS];
        uint16_t *names = painter->ground_names[row];
        for (size_t i = 0; i < SCREEN_COLUMNS; i++)
            names[i] = (uint16_t)(source[i] + (PALETTE_VEHICLES << NAME_PALETTE_SHIFT) + VRAM_CAR);
        dma_queue_add(&painter->upload.hidden, mcd_names_at(NAMES_DASH + row), names,
                      SCREEN_COLUMNS);
    }
}

void mcd_load_stamps(uint16_t *word_ram)
{
    __builtin_memcpy(word_ram, mcd_stamps,
                     (size_t)mcd_stamp_count * STAMP_WORDS * sizeof *word_ram);
}

void mcd_load(mcd_painter_t *painter, uint16_t *word_ram)
{
    dma_queue_t *queue = &painter->upload.hidden;
    __builtin_memset(painter, 0, sizeof *painter);
    painter->word_ram = painter->list.word_ram = word_ram;
    display_list_clear(&painter->list);
    __builtin_memcpy(&word_ram[WORD_RAM_MAPS], mcd_maps,
                     (size_t)mcd_map_count * MAP_WORDS * sizeof *word_ram);
    /* A ROM has a notice in these rows, which shows until the first picture clears them. */
    painter->hud_rows = (1U << HUD_TOP_ROWS) - 2;
    painter->gradient_line = INT32_MIN;
    painter->upload.colours[MCD_ANY_BRIGHT] = CRAM_WHITE;
    dma_queue_add(queue, VRAM_FONT * TILE_WORDS, mcd_art.small_font, SMALL_HUD_TILES * TILE_WORDS);
    int32_t tile = VRAM_SKY_OBJECTS;
    for (const mcd_tilemap_t *sky_object = mcd_art.sky_objects;
         sky_object < mcd_art.sky_objects + SKY_OBJECTS; sky_object++) {
        dma_queue_add(queue, tile * TILE_WORDS, sky_object->tiles,
                      sky_object->tile_count * TILE_WORDS);
        tile += sky_object->tile_count;
    }
    name_dash(painter);
    mcd_fix_hud_lines(painter);
}

void mcd_start(mcd_painter_t *painter, uint16_t *word_ram, mcd_vdp_t *vdp)
{
    mcd_load_stamps(word_ram);
    mcd_load(painter, word_ram);
    vdp->names[PLANE_A] = vdp->names[PLANE_B] = VRAM_NAMES * TILE_WORDS;
    vdp->sprite_table = VRAM_SPRITE_TABLE * TILE_WORDS;
    while (!mcd_use_blank(&painter->upload, vdp, &TELEVISION_NTSC))
        continue;
}

void mcd_draw(mcd_painter_t *painter, const scene_t *scene)
{
    painter->scene = scene;
    painter->page = 1 - painter->page;
    painter->next_trace = painter->ground_traces;
    display_list_clear(&painter->list);
    painter->stats = (mcd_stats_t){0};
    painter->has_cockpit = scene->sprite_count > 0 &&
                           scene_sprite(scene, scene->sprite_order[0])->art == ART_STEERING_WHEEL;
    /* The two kinds of ground keep their names in different places. */
    if (HAS_STUNTS && painter->has_stunts != (scene->stunt != NULL)) {
        painter->has_stunts = scene->stunt != NULL;
        painter->sky_theme = NULL;
        painter->named_cells[0] = painter->named_cells[1] = 0;
    }
    const bool is_stunt = HAS_STUNTS && painter->has_stunts;
    painter->own_road = !is_stunt && scene->slices[1].divide < 0;
    dma_queue_clear(&painter->upload.hidden);
    dma_queue_clear(&painter->upload.at_flip);

    const int32_t end_line = painter->has_cockpit ? DASH_ROW * TILE_SIDE : CONSOLE_HEIGHT;
    painter->ground.end_line = end_line;
    if (is_stunt)
        console_polygon_set_camera(&painter->projector, scene, end_line + 2 * BANK_ROWS);
    else
        projector_set_road(&painter->projector, scene, HIGHEST_GROUND_LINE,
                           end_line + 2 * BANK_ROWS);
    mcd_mix_palettes(painter);
    (is_stunt ? mcd_paint_stunt_scene : mcd_paint_ground)(painter);
    const int32_t first_tile = painter->dynamic_tiles;
    if (!is_stunt)
        mcd_paint_sky(painter);
    mcd_paint_hud(painter);
    mcd_paint_objects(painter);
    mcd_scroll_planes(painter);
    dma_queue_add(&painter->upload.hidden, mcd_page_tile(painter, first_tile) * TILE_WORDS,
                  &painter->word_ram[mcd_image_of(first_tile)],
                  (painter->dynamic_tiles - first_tile) * TILE_WORDS);
}
