#include "formats/ultimate_stunts/land.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <stdlib.h>
#include <string.h>

enum { NO = -1, TALLEST_CLIFF_LEVELS = 4 };

/* Corners go clockwise from the north-west, so side N runs from corner N to the next. */
static const struct {
    const char *model;
    int32_t turns;
    int8_t corners[SIDE_COUNT]; /* levels above the tile, or NO where it does not reach */
    bool stands_on_flat;
} lands[LAND_KIND_COUNT] = {
    [LAND_NONE] = {NULL, 0, {NO, NO, NO, NO}, false},
    [LAND_FLAT] = {NULL, 0, {0, 0, 0, 0}, true},
    [LAND_SLOPE] = {"slope", 0, {1, 1, 0, 0}, false},
    [LAND_TIP] = {"hill-tip", 0, {1, 0, 0, 0}, true},
    [LAND_BARE_TIP] = {"hill-tip", 0, {1, 0, NO, 0}, false},
    [LAND_FOOT] = {"hill-foot", 2, {0, 1, NO, 1}, false},
    [LAND_HALF_FLAT] = {NULL, 0, {NO, 0, 0, 0}, true},
    [LAND_TUNNEL_MOUTH] = {"tunnel-mouth", 0, {1, 1, 0, 0}, true},
    [LAND_TRENCH] = {"trench", 0, {1, 1, 1, 1}, false},
    [LAND_LEDGE] = {"ledge", 0, {NO, 1, 1, NO}, false},
    [LAND_LEDGE_RIGHT] = {"ledge-right", 0, {NO, 1, 0, 0}, false},
    [LAND_LEDGE_LEFT] = {"ledge-left", 0, {1, NO, 0, 0}, false},
    [LAND_LEDGE_FOOT] = {"ledge-foot", 0, {0, NO, NO, 0}, false},
    [LAND_LEDGE_FOOT_RIGHT] = {"ledge-foot-right", 0, {0, NO, NO, 1}, false},
    [LAND_LEDGE_FOOT_LEFT] = {"ledge-foot-left", 0, {NO, 0, 1, NO}, false},
    [LAND_WATER] = {"water", 0, {1, 1, 1, 1}, false},
    [LAND_WATER_SIDE] = {"water-side", 0, {1, 1, 1, 1}, true},
    [LAND_WATER_CORNER] = {"water-corner", 0, {1, 1, 1, 1}, true},
    [LAND_WATER_BEND] = {"water-bend", 0, {1, 1, 1, 1}, true},
};

/* What the cliffs and the scenery need to know of a cell. */
typedef struct {
    int16_t corners[SIDE_COUNT];       /* the levels of its highest ground */
    int16_t road_quarters[SIDE_COUNT]; /* of the lowest road through each side, or INT16_MAX */
    bool has_laid_road, is_jumped;
    int16_t laid_slope_level, laid_slope_facing; /* NO, unless that road climbs as a slope does */
} land_cell_t;

static int32_t corner_of(land_kind_t land, const ultimate_tile_t *tile, int32_t corner)
{
    return lands[land].corners[(corner - tile->turns) & 3];
}

int32_t land_side_quarters(land_kind_t land, const ultimate_tile_t *tile, int32_t side)
{
    const int32_t sum = 2 * tile->level + max32(corner_of(land, tile, side), 0) +
                        max32(corner_of(land, tile, side + 1), 0);
    return max32(sum * QUARTERS_PER_LEVEL / 2, 0);
}

static land_cell_t *cell_in(land_cell_t *cells, const ultimate_track_t *track, map_cell_t cell)
{
    return &cells[ultimate_index(track, cell.x, cell.z, 0)];
}

static void note_road(land_cell_t *cells, const ultimate_track_t *track,
                      const imported_road_t *piece)
{
    road_end_t ends[MAX_PIECE_LANES][2];
    for (size_t i = 0, count = 2 * imported_road_lanes(piece, ends); i < count; i++) {
        const road_end_t *end = &ends[i / 2][i % 2];
        land_cell_t *cell = cell_in(cells, track, end->cell);
        cell->road_quarters[end->side] =
            (int16_t)min32(cell->road_quarters[end->side], end->quarters);
        for (int32_t far = 1; far <= piece->jump_cells; far++) {
            const map_cell_t gap = map_cell_toward(end->cell, end->side, far);
            if (ultimate_has_cell(track, gap.x, gap.z))
                cell_in(cells, track, gap)->is_jumped = true;
        }
    }
    land_cell_t *cell = cell_in(cells, track, piece->entry.cell);
    cell->has_laid_road |= piece->kind == NULL;
    if (piece->kind == NULL && piece->climb != 0 && piece->model != NULL &&
        piece->entry.quarters % QUARTERS_PER_LEVEL == 0) {
        cell->laid_slope_level = (int16_t)(piece->entry.quarters / QUARTERS_PER_LEVEL);
        cell->laid_slope_facing = (int16_t)side_opposite(piece->entry.side);
    }
}

static land_cell_t *survey(const road_set_t *roads)
{
    const ultimate_track_t *track = roads->track;
    const size_t count = (size_t)track->width * (size_t)track->depth;
    land_cell_t *cells = memory_zeroed(count, sizeof *cells);
    for (size_t i = 0; i < count; i++)
        cells[i] = (land_cell_t){.road_quarters = {INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX},
                                 .laid_slope_level = NO};
    for (size_t i = 0; i < COUNT_IN(roads->pieces, imported_road_t); i++)
        note_road(cells, track, &ITEMS_IN(roads->pieces, imported_road_t)[i]);
    return cells;
}

static bool stands_over_land(const ultimate_track_t *track, map_cell_t at, int32_t level)
{
    for (int32_t layer = 0; layer < track->layers; layer++) {
        const ultimate_tile_t *tile = ultimate_tile(track, at.x, at.z, layer);
        if (ultimate_model(track, tile)->kind->land != LAND_NONE && tile->level < level)
            return true;
    }
    return false;
}

/* An unknown tile above another is more likely a part of it than a hill. Slopes make way for a road
 * that has been laid through them. */
static land_kind_t land_of(const ultimate_track_t *track, map_cell_t at,
                           const ultimate_tile_t *tile, const land_cell_t *cell)
{
    const ultimate_model_t *model = ultimate_model(track, tile);
    const land_kind_t land = model->kind->land;
    if (land == LAND_NONE || (model->is_guessed && stands_over_land(track, at, tile->level)))
        return LAND_NONE;
    if (!cell->has_laid_road || land >= LAND_LEDGE_FOOT)
        return land;
    if (land == LAND_HALF_FLAT || land == LAND_BARE_TIP)
        return LAND_NONE;
    return cell->laid_slope_level == tile->level ? LAND_SLOPE : LAND_FLAT;
}

static bool has_land(const ultimate_track_t *track, map_cell_t cell, land_kind_t land,
                     int32_t level)
{
    for (int32_t layer = 0; layer < track->layers; layer++) {
        const ultimate_tile_t *tile = ultimate_tile(track, cell.x, cell.z, layer);
        if (ultimate_model(track, tile)->kind->land == land && tile->level == level)
            return true;
    }
    return false;
}

static void add_patch(bytes_t *patches, const char *model, map_cell_t cell, int32_t facing,
                      int32_t level)
{
    if (model != NULL && level >= 0)
        bytes_add(patches, &(land_patch_t){model, cell, cell, facing & 3, level},
                  sizeof(land_patch_t));
}

static void add_tile(bytes_t *patches, const ultimate_track_t *track, map_cell_t at,
                     const ultimate_tile_t *tile, land_cell_t *cell)
{
    const land_kind_t land = land_of(track, at, tile, cell);
    const int32_t level = tile->level + (land >= LAND_WATER);
    const ultimate_tile_t under_road = {.turns = (uint8_t)cell->laid_slope_facing, tile->level};
    if (land == LAND_SLOPE && cell->has_laid_road)
        tile = &under_road;
    const char *model = lands[land].model;
    for (int32_t corner = 0; corner < SIDE_COUNT; corner++) {
        if (corner_of(land, tile, corner) != NO)
            cell->corners[corner] =
                (int16_t)max32(cell->corners[corner], tile->level + corner_of(land, tile, corner));
    }
    if (land == LAND_HALF_FLAT && has_land(track, at, LAND_FOOT, level - 1))
        return;
    if (land == LAND_FOOT && has_land(track, at, LAND_HALF_FLAT, level + 1))
        model = "hill-hollow";
    if (lands[land].stands_on_flat)
        add_patch(patches, "hill", at, 0, level - 1);
    add_patch(patches, model, at, land == LAND_WATER ? 0 : tile->turns + lands[land].turns, level);
}

/* Our hills have no sides, so one is closed where its neighbour is lower and no road goes under. */
static void add_cliff(bytes_t *patches, land_cell_t *cells, const ultimate_track_t *track,
                      map_cell_t at, int32_t side)
{
    const map_cell_t beyond = map_cell_toward(at, side, 1);
    if (!ultimate_has_cell(track, beyond.x, beyond.z))
        return;
    const land_cell_t *own = cell_in(cells, track, at);
    const land_cell_t *other = cell_in(cells, track, beyond);
    const int32_t left = own->corners[side];
    const int32_t right = own->corners[(side + 1) & 3];
    const int32_t other_left = other->corners[(side + 3) & 3];
    const int32_t other_right = other->corners[side_opposite(side)];
    const int32_t foot = min32(other_left, other_right);
    const int32_t top = min32(left, right);
    if ((left <= other_left && right <= other_right) || top - foot > TALLEST_CLIFF_LEVELS ||
        own->road_quarters[side] < max32(left, right) * QUARTERS_PER_LEVEL)
        return;
    for (int32_t level = foot; level < top; level++)
        add_patch(patches, "cliff", at, side, level);
    if (left != right)
        add_patch(patches, left > right ? "cliff-left" : "cliff-right", at, side, top);
}

static int compare_kinds(const land_patch_t *a, const land_patch_t *b)
{
    const int order = strcmp(a->model, b->model);
    return order != 0 ? order : (a->level - b->level) * SIDE_COUNT + a->facing - b->facing;
}

static int compare_by_row(const void *first, const void *second)
{
    const land_patch_t *a = first;
    const land_patch_t *b = second;
    const int order = compare_kinds(a, b);
    return order != 0 ? order
                      : (a->first.z - b->first.z) * MAX_GRID_CELLS + a->first.x - b->first.x;
}

static int compare_by_column(const void *first, const void *second)
{
    const land_patch_t *a = first;
    const land_patch_t *b = second;
    const int order = compare_kinds(a, b);
    return order != 0 ? order
                      : (a->first.x - b->first.x) * MAX_GRID_CELLS + a->first.z - b->first.z;
}

/* Joins each patch to a like one that it repeats or adjoins, along rows or else down columns. */
static void merge(bytes_t *list, bool is_by_row)
{
    land_patch_t *patches = ITEMS_IN(*list, land_patch_t);
    const size_t count = COUNT_IN(*list, land_patch_t);
    if (count == 0)
        return;
    qsort(patches, count, sizeof *patches, is_by_row ? compare_by_row : compare_by_column);
    land_patch_t *kept = patches;
    for (const land_patch_t *next = patches + 1; next < patches + count; next++) {
        const bool adjoins =
            is_by_row ? next->first.z == kept->first.z && next->first.x <= kept->last.x + 1
                      : next->first.x == kept->first.x && next->last.x == kept->last.x &&
                            next->first.z == kept->last.z + 1;
        if (adjoins && compare_kinds(kept, next) == 0)
            kept->last = next->last;
        else
            *++kept = *next;
    }
    list->size = (size_t)(kept + 1 - patches) * sizeof *patches;
}

void land_add_ground(bytes_t *patches, const road_set_t *roads)
{
    const ultimate_track_t *track = roads->track;
    land_cell_t *cells = survey(roads);
    for (int32_t i = 0; i < track->width * track->depth; i++) {
        const map_cell_t at = {i % track->width, i / track->width};
        for (int32_t layer = 0; layer < track->layers; layer++)
            add_tile(patches, track, at, ultimate_tile(track, at.x, at.z, layer), &cells[i]);
    }
    for (int32_t i = 0; i < track->width * track->depth; i++) {
        for (int32_t side = 0; side < SIDE_COUNT; side++)
            add_cliff(patches, cells, track, (map_cell_t){i % track->width, i / track->width},
                      side);
    }
    memory_free(cells);
    merge(patches, true);
    merge(patches, false);
}

/* Our tallest buildings would reach into a jump. */
static const char *scenery_of(const tile_kind_t *kind, const land_cell_t *cell)
{
    static const char *const tall[] = {"office", "church", "windmill", NULL};
    return cell->is_jumped && kind->scenery != NULL && text_find_name(tall, kind->scenery) >= 0
               ? "diner"
               : kind->scenery;
}

void land_add_scenery(bytes_t *patches, const road_set_t *roads)
{
    const ultimate_track_t *track = roads->track;
    land_cell_t *cells = survey(roads);
    for (int32_t i = 0; i < track->width * track->depth; i++) {
        const map_cell_t at = {i % track->width, i / track->width};
        for (int32_t layer = 0; !cells[i].has_laid_road && layer < track->layers; layer++) {
            const ultimate_tile_t *tile = ultimate_tile(track, at.x, at.z, layer);
            add_patch(patches, scenery_of(ultimate_model(track, tile)->kind, &cells[i]), at,
                      tile->turns, tile->level);
        }
    }
    memory_free(cells);
    merge(patches, true);
    merge(patches, false);
}
