#include "formats/tiles/tile_grid.h"

#include <stdlib.h>

int32_t parsed_model_cell(const parsed_model_t *model, const tile_t *tile, int32_t east,
                          int32_t south)
{
    /* In half cells from the middle, about which the model is turned. */
    const vector_t own = vector_turned((vector_t){2 * east + 1 - parsed_model_width(model, tile), 0,
                                                  2 * south + 1 - parsed_model_depth(model, tile)},
                                       4 - tile->turns);
    return (own.z + model->depth) / 2 * model->width + (own.x + model->width) / 2;
}

bool tile_grid_omits(const tile_grid_t *grid, size_t tile, int32_t x, int32_t z)
{
    const parsed_model_t *model = tile_grid_model(grid, tile);
    const tile_t *placed = tile_grid_tile(grid, tile);
    const int32_t east = x - placed->x;
    const int32_t south = z - placed->z;
    return east >= 0 && east < parsed_model_width(model, placed) && south >= 0 &&
           south < parsed_model_depth(model, placed) &&
           cell_set_has(model->omitted, parsed_model_cell(model, placed, east, south));
}

const lane_point_t *tile_grid_lane_point(const tile_grid_t *grid, lane_ref_t ref, int32_t point)
{
    const lane_point_t *points = ITEMS_IN(tile_grid_lane(grid, ref)->points, lane_point_t);
    return &points[ref.is_reversed ? tile_grid_last_point(grid, ref) - point : point];
}

vector_t tile_grid_point(const tile_grid_t *grid, lane_ref_t ref, int32_t point)
{
    const tile_t *tile = tile_grid_tile(grid, ref.tile);
    return vector_add(parsed_model_origin(tile_grid_model(grid, ref.tile), tile),
                      tile_offset(tile, tile_grid_lane_point(grid, ref, point)->at));
}

vector_t parsed_model_origin(const parsed_model_t *model, const tile_t *tile)
{
    return tile_origin(tile,
                       &(tile_model_t){(uint16_t)model->width, .depth = (uint16_t)model->depth});
}

lane_end_t parsed_model_lane_end(const parsed_model_t *model, const tile_t *tile, lane_ref_t ref,
                                 bool is_exit)
{
    const parsed_lane_t *lane = &model->lanes[ref.lane];
    const bool is_end = is_exit != ref.is_reversed;
    const lane_point_t *point = &ITEMS_IN(
        lane->points, lane_point_t)[is_end ? COUNT_IN(lane->points, lane_point_t) - 1 : 0];
    return (lane_end_t){vector_add(parsed_model_origin(model, tile), tile_offset(tile, point->at)),
                        vector_turned(lane->headings[is_end], tile->turns + 2 * ref.is_reversed),
                        vector_turned(vector_of(point->up), tile->turns), lane->joints[is_end]};
}

const char *tile_grid_add_tile(tile_grid_t *grid, tile_t tile)
{
    const parsed_model_t *model = &grid->library.models[tile.model];
    const int32_t width = parsed_model_width(model, &tile);
    const int32_t depth = parsed_model_depth(model, &tile);
    if (tile.x + width > MAX_GRID_CELLS || tile.z + depth > MAX_GRID_CELLS)
        return "it goes past the limit of 1500 cells a side";
    if (COUNT_IN(grid->occupants, cell_entry_t) + (size_t)(width * depth) > MAX_OCCUPANTS)
        return "the track's tiles cover more cells than the limit of 60000";
    for (int32_t i = 0; i < width * depth; i++) {
        /* The engine's search needs every cell of the rectangle, even one that is omitted. */
        bytes_add(&grid->occupants,
                  &(cell_entry_t){(uint16_t)(tile.z + i / width), (uint16_t)(tile.x + i % width),
                                  (uint16_t)COUNT_IN(grid->tiles, tile_t)},
                  sizeof(cell_entry_t));
        if (cell_set_has(model->omitted, parsed_model_cell(model, &tile, i % width, i / width)))
            continue;
        grid->width = max32(grid->width, tile.x + i % width + 1);
        grid->depth = max32(grid->depth, tile.z + i / width + 1);
    }
    tile.first_piece = NO_PIECE;
    bytes_add(&grid->tiles, &tile, sizeof tile);
    return NULL;
}

static int32_t nearest(length_t length, length_t unit)
{
    return (length + toward(side_of(length), unit / 2)) / unit;
}

bool lane_end_is_at_edge(const lane_end_t *lane_end)
{
    const length_t along =
        abs32(lane_end->heading.x) > abs32(lane_end->heading.z) ? lane_end->at.x : lane_end->at.z;
    return max32(abs32(lane_end->heading.x), abs32(lane_end->heading.z)) >= PERCENT(99) &&
           abs32(along - nearest(along, CELL_LENGTH) * CELL_LENGTH) < METRE;
}

static ratio_t bank_of(const lane_end_t *lane_end)
{
    return vector_dot(lane_end->up, vector_cross(lane_end->heading, VECTOR_UP));
}

bool lane_ends_fit(const lane_end_t *exit, const lane_end_t *entry)
{
    return entry->joint == exit->joint && abs32(bank_of(entry) - bank_of(exit)) <= PERCENT(15);
}

bool parsed_model_runs_straight(const parsed_model_t *model, const tile_t *tile, lane_ref_t ref)
{
    const lane_end_t entry = parsed_model_lane_end(model, tile, ref, false);
    const lane_end_t exit = parsed_model_lane_end(model, tile, ref, true);
    return vector_dot(entry.heading, exit.heading) > PERCENT(99) &&
           abs32(vector_dot(vector_sub(exit.at, entry.at),
                            vector_cross(entry.heading, VECTOR_UP))) < CELL_LENGTH / 2;
}

const char *parsed_model_place_after(const parsed_model_t *model, tile_t *tile, bool is_reversed,
                                     const lane_end_t *lane_end)
{
    if (model->lane_count == 0)
        return "it has no lane to carry the road on; give it a cell with 'at'";
    if (!lane_end_is_at_edge(lane_end))
        return "the lane before it does not end square to the edge of a cell";
    tile->x = tile->z = tile->height = 0;
    for (tile->turns = 0; tile->turns < 4; tile->turns++) {
        const lane_end_t entry =
            parsed_model_lane_end(model, tile, (lane_ref_t){.is_reversed = is_reversed}, false);
        const vector_t gap = vector_sub(lane_end->at, entry.at);
        const int32_t x = nearest(gap.x, CELL_LENGTH);
        const int32_t z = nearest(gap.z, CELL_LENGTH);
        const int32_t height = nearest(gap.y, HEIGHT_UNIT);
        if (vector_dot(entry.heading, lane_end->heading) < PERCENT(99))
            continue;
        if (x < 0 || z < 0)
            return "the road runs off the north or the west of the grid; start it further in";
        if (height < 0 || height > MAX_LEVELS * (LEVEL_LENGTH / HEIGHT_UNIT))
            return height < 0 ? "its lane begins higher than the road before it ends"
                              : "it would be more than 100 levels up";
        tile->x = (uint16_t)x;
        tile->z = (uint16_t)z;
        tile->height = (uint16_t)height;
        return NULL;
    }
    return "its lane cannot be turned to meet the road";
}

const char *tile_grid_add_after(tile_grid_t *grid, tile_t tile, bool is_reversed,
                                const lane_end_t *lane_end)
{
    const char *problem =
        parsed_model_place_after(&grid->library.models[tile.model], &tile, is_reversed, lane_end);
    return problem != NULL ? problem : tile_grid_add_tile(grid, tile);
}

void tile_grid_shift(tile_grid_t *grid, uint16_t cells)
{
    for (size_t i = 0; i < COUNT_IN(grid->occupants, cell_entry_t); i++) {
        ITEMS_IN(grid->occupants, cell_entry_t)[i].x += cells;
        ITEMS_IN(grid->occupants, cell_entry_t)[i].z += cells;
    }
    for (size_t tile = 0; tile < COUNT_IN(grid->tiles, tile_t); tile++) {
        tile_grid_tile(grid, tile)->x += cells;
        tile_grid_tile(grid, tile)->z += cells;
    }
    grid->width += cells;
    grid->depth += cells;
}

static int64_t rank_of(const cell_entry_t *occupant)
{
    return (int64_t)occupant->z << 32 | (int64_t)occupant->x << 16 | occupant->tile;
}

static int compare_occupants(const void *a, const void *b)
{
    return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b));
}

const cell_entry_t *tile_grid_cell(const tile_grid_t *grid, int32_t x, int32_t z, size_t *count)
{
    const cell_entry_t *all = ITEMS_IN(grid->occupants, cell_entry_t);
    const size_t total = COUNT_IN(grid->occupants, cell_entry_t);
    const size_t first = world_find_cell(all, total, x, z);
    *count = world_find_cell(all, total, x + 1, z) - first;
    return all + first;
}

const cell_entry_t *tile_grid_cell_at(const tile_grid_t *grid, vector_t at, size_t *count)
{
    *count = 0;
    return at.x >= 0 && at.z >= 0
               ? tile_grid_cell(grid, at.x / CELL_LENGTH, at.z / CELL_LENGTH, count)
               : NULL;
}

bool tile_grid_index(tile_grid_t *grid)
{
    qsort(grid->occupants.data, COUNT_IN(grid->occupants, cell_entry_t), sizeof(cell_entry_t),
          compare_occupants);
    for (size_t i = 0; i < COUNT_IN(grid->occupants, cell_entry_t); i++) {
        const cell_entry_t *occupant = &ITEMS_IN(grid->occupants, cell_entry_t)[i];
        tile_t *tile = tile_grid_tile(grid, occupant->tile);
        size_t count = 0;
        const cell_entry_t *others = tile_grid_cell(grid, occupant->x, occupant->z, &count);
        if (count > MAX_CELL_TILES)
            return tile_grid_fail(grid, occupant->tile,
                                  "shares a cell with more tiles than the limit of 32");
        for (const cell_entry_t *other = others; other < others + count; other++) {
            const parsed_model_t *model = tile_grid_model(grid, other->tile);
            const int32_t top =
                tile_grid_tile(grid, other->tile)->height + model->top * MODEL_UNIT / HEIGHT_UNIT;
            if (model->purpose == PURPOSE_GROUND && top <= tile->height && top > tile->floor &&
                !tile_grid_omits(grid, other->tile, other->x, other->z))
                tile->floor = (uint16_t)top;
        }
    }
    return true;
}

bool tile_grid_fail(const tile_grid_t *grid, size_t tile, const char *problem)
{
    return FAIL(grid->fault, "%s: cell %d,%d: the '%s' %s", grid->path,
                tile_grid_tile(grid, tile)->x, tile_grid_tile(grid, tile)->z,
                tile_grid_model(grid, tile)->name, problem);
}

void tile_grid_free(tile_grid_t *grid)
{
    library_close(&grid->library);
    bytes_free(&grid->tiles);
    bytes_free(&grid->occupants);
    bytes_free(&grid->hints);
    bytes_free(&grid->pieces);
}
