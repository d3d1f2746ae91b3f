#include "ports/megacd/model/own_art.h"

#include "ports/megacd/model/bitmap_masks.h"

#ifndef WITHOUT_STUNTS

enum { MAP_STAMPS = MAP_SIDE / STAMP_SIDE /* along each side */, TRACE_SLACK = 1 };

static void load_built_in_art(uint16_t *word_ram)
{
    __builtin_memcpy(word_ram, mcd_stamps,
                     (size_t)mcd_stamp_count * STAMP_WORDS * sizeof *word_ram);
    __builtin_memcpy(&word_ram[WORD_RAM_MAPS], mcd_maps,
                     (size_t)mcd_map_count * MAP_WORDS * sizeof *word_ram);
}

static int32_t cell_of(int32_t map, int32_t x, int32_t y)
{
    return map * MAP_WORDS + y / STAMP_SIDE * MAP_STAMPS + x / STAMP_SIDE;
}

static void keep_cell(mcd_own_art_t *art, int32_t cell)
{
    art->word_ram[WORD_RAM_MAPS + cell] = mcd_maps[cell];
    art->is_taken[mcd_maps[cell] & STAMP_NUMBER] = true;
}

static void keep_bitmap(mcd_own_art_t *art, const atlas_bitmap_t *bitmap, bool turns)
{
    const int32_t margin = TRACE_SLACK + (turns ? mcd_turning_margin(bitmap->width) : 0);
    const int32_t left = (int32_t)(bitmap->data >> 8 & 0xFF);
    const int32_t top = (int32_t)(bitmap->data & 0xFF);
    const int32_t right = min32(left + bitmap->width + margin, MAP_SIDE);
    const int32_t end = min32(top + bitmap->height + margin, MAP_SIDE);
    for (int32_t y = max32(top - margin, 0) & -STAMP_SIDE; y < end; y += STAMP_SIDE) {
        for (int32_t x = max32(left - margin, 0) & -STAMP_SIDE; x < right; x += STAMP_SIDE)
            keep_cell(art, cell_of((int32_t)(bitmap->data >> 16), x, y));
    }
}

static bool is_wanted(const track_t *track, int32_t id)
{
    const art_role_t role = art_describe(id)->role;
    bool is_used = role < ROLE_PROP || role > ROLE_SPAN;
    for (size_t i = 0; i < track->header->row_count && !is_used; i++)
        is_used = track->rows[i].art == id;
    return is_used;
}

static void clear(void *store, const track_t *track)
{
    mcd_own_art_t *art = store;
    const atlas_t *atlas = &mcd_art.atlas;
    load_built_in_art(art->word_ram);
    __builtin_memset(&art->word_ram[WORD_RAM_MAPS], 0, sizeof(uint16_t[MOST_MAPS][MAP_WORDS]));
    __builtin_memset(art->is_taken, 0, sizeof art->is_taken);
    for (int32_t cell = 0; cell < MAP_FIRST_SPRITES * MAP_WORDS; cell++)
        keep_cell(art, cell);
    for (int32_t id = 0; id < ART_COUNT; id++) {
        const atlas_pose_t *pose = &atlas->poses[atlas->first_poses[id]];
        const atlas_pose_t *end =
            is_wanted(track, id) ? &atlas->poses[atlas->first_poses[id + 1]] : pose;
        for (; pose < end; pose++) {
            for (size_t i = 0; i < pose->bitmap_count; i++)
                keep_bitmap(art, &atlas->bitmaps[pose->first_bitmap + i], pose->turns);
        }
    }
    art->next_stamp = 1; /* the first is blank */
    art->map = mcd_map_count;
    art->x = art->y = art->shelf_end = 0;
}

/* Of the current map. Returns false if it needs a stamp and there is none. */
static bool set_texel(mcd_own_art_t *art, int32_t x, int32_t y, uint8_t ink)
{
    uint16_t *stamp = &art->word_ram[WORD_RAM_MAPS + cell_of(art->map, x, y)];
    if (*stamp == 0) {
        while (art->next_stamp < MOST_STAMPS && art->is_taken[art->next_stamp])
            art->next_stamp++;
        if (art->next_stamp == MOST_STAMPS)
            return false;
        *stamp = (uint16_t)art->next_stamp++;
        __builtin_memset(&art->word_ram[(size_t)*stamp * STAMP_WORDS], 0,
                         sizeof(uint16_t[STAMP_WORDS]));
    }
    mcd_set_cell_ink(&art->word_ram[(size_t)*stamp * STAMP_WORDS], STAMP_SIDE,
                     (stamp_point_t){(uint32_t)x % STAMP_SIDE, (uint32_t)y % STAMP_SIDE}, ink);
    return true;
}

static bool find_room(mcd_own_art_t *art, int32_t width, int32_t height)
{
    if (art->x + width > MAP_SIDE) {
        art->x = 0;
        art->y = art->shelf_end;
    }
    if (art->y + height > MAP_SIDE) {
        art->map++;
        art->x = art->y = art->shelf_end = 0;
    }
    art->shelf_end = max32(art->shelf_end, art->y + height);
    return art->map < MOST_MAPS;
}

static bool add(void *store, int32_t index, const image_t *image, art_role_t role)
{
    mcd_own_art_t *art = store;
    if (!find_room(art, image->width + TRACE_SLACK, image->height + TRACE_SLACK))
        return false;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        if (image->inks[i] != 0 &&
            !set_texel(art, art->x + i % image->width, art->y + i / image->width, image->inks[i]))
            return false;
    }
    atlas_bitmap_t *bitmap = &art->own.bitmaps[index];
    mcd_find_masks(art->masks[index], image, false);
    bitmap->data = (uint32_t)(art->map << 16 | art->x << 8 | art->y);
    bitmap->extra =
        role == ROLE_SPAN ? MCD_SPAN_ZOOM : mcd_most_scenery_zoom(image, art->masks[index]);
    art->x += image->width + TRACE_SLACK;
    return true;
}

const atlas_t *mcd_own_art_load(mcd_own_art_t *art, uint16_t *word_ram, const scene_t *scene)
{
    static const own_atlas_machine_t machine = {
        {60, 128, 4, 16}, mcd_prop_base_colours, PALETTE_INKS, clear, add};
    const own_objects_t *objects = scene_objects(scene);
    const uint64_t checksum = objects != NULL ? objects->checksum : 0;
    if (checksum != art->own.checksum && objects == NULL) {
        load_built_in_art(word_ram);
    } else if (checksum != art->own.checksum) {
        art->word_ram = word_ram;
        own_atlas_make(&art->own, scene->track, &machine, art);
        art->own.atlas.own_data = art->masks;
    }
    art->own.checksum = checksum;
    return objects != NULL ? &art->own.atlas : NULL;
}

#endif
