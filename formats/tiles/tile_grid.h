/* A stunt track while it is built: its models, its tiles, and the ends of their lanes. */
#ifndef FORMATS_TILES_TILE_GRID_H
#define FORMATS_TILES_TILE_GRID_H

#include "formats/tiles/model_library.h"

enum { MAX_OCCUPANTS = 60000, LEVEL_LENGTH = LEVEL_METRES * METRE };

enum { MAX_JUMP_CELLS = 8 };

/* What a file says of a tile's part in the route. */
typedef struct {
    bool is_off_route;
    int32_t jump_cells;
} route_hint_t;

typedef struct {
    model_library_t library;
    const char *path;
    fault_t *fault;
    int32_t width, depth;
    bool has_loose_routing;
    bytes_t tiles, occupants;
    bytes_t hints;  /* of the tiles that the file lists */
    bytes_t pieces; /* until they are packed, lane N's points count from N * MAX_LANE_POINTS */
    uint16_t goal;
    length_t lap_length;
} tile_grid_t;

/* One lane of one tile, driven one way. */
typedef struct {
    size_t tile, lane;
    bool is_reversed;
} lane_ref_t;

/* An end of a directed lane, heading the way that it is driven. */
typedef struct {
    vector_t at, heading, up;
    int joint;
} lane_end_t;

static inline tile_t *tile_grid_tile(const tile_grid_t *grid, size_t index)
{
    return &ITEMS_IN(grid->tiles, tile_t)[index];
}

static inline const parsed_model_t *tile_grid_model(const tile_grid_t *grid, size_t tile)
{
    return &grid->library.models[tile_grid_tile(grid, tile)->model];
}

static inline route_hint_t tile_grid_hint(const tile_grid_t *grid, size_t tile)
{
    return tile < COUNT_IN(grid->hints, route_hint_t) ? ITEMS_IN(grid->hints, route_hint_t)[tile]
                                                      : (route_hint_t){0};
}

static inline const parsed_lane_t *tile_grid_lane(const tile_grid_t *grid, lane_ref_t ref)
{
    return &tile_grid_model(grid, ref.tile)->lanes[ref.lane];
}

/* How many cells a tile covers from west to east, and from north to south. */
static inline int32_t parsed_model_width(const parsed_model_t *model, const tile_t *tile)
{
    return tile->turns % 2 == 0 ? model->width : model->depth;
}

static inline int32_t parsed_model_depth(const parsed_model_t *model, const tile_t *tile)
{
    return tile->turns % 2 == 0 ? model->depth : model->width;
}

/* Which of a model's cells is so far east and south of a tile's north-west cell. */
int32_t parsed_model_cell(const parsed_model_t *model, const tile_t *tile, int32_t east,
                          int32_t south);

/* Whether a cell of the grid is one that a tile covers, but has been cut out of it. */
bool tile_grid_omits(const tile_grid_t *grid, size_t tile, int32_t x, int32_t z);

/* A directed lane's points count from 0, in the order that they are driven. */
static inline int32_t tile_grid_last_point(const tile_grid_t *grid, lane_ref_t ref)
{
    return (int32_t)COUNT_IN(tile_grid_lane(grid, ref)->points, lane_point_t) - 1;
}

const lane_point_t *tile_grid_lane_point(const tile_grid_t *grid, lane_ref_t ref, int32_t point);
vector_t tile_grid_point(const tile_grid_t *grid, lane_ref_t ref, int32_t point);

vector_t parsed_model_origin(const parsed_model_t *model, const tile_t *tile);
lane_end_t parsed_model_lane_end(const parsed_model_t *model, const tile_t *tile, lane_ref_t ref,
                                 bool is_exit);

static inline lane_end_t tile_grid_lane_end(const tile_grid_t *grid, lane_ref_t ref, bool is_exit)
{
    return parsed_model_lane_end(tile_grid_model(grid, ref.tile), tile_grid_tile(grid, ref.tile),
                                 ref, is_exit);
}

/* Whether it faces squarely out of a cell, where another tile could meet it. */
bool lane_end_is_at_edge(const lane_end_t *lane_end);

/* Whether two ends that meet are of one kind, and banked alike. */
bool lane_ends_fit(const lane_end_t *exit, const lane_end_t *entry);

/* Whether a directed lane ends as it began, near enough to be the run-up to a jump. */
bool parsed_model_runs_straight(const parsed_model_t *model, const tile_t *tile, lane_ref_t ref);

/* Each returns what is wrong, or NULL. The first turns and moves a tile so that its first lane
 * continues from a lane's end, and the last adds it so. */
const char *parsed_model_place_after(const parsed_model_t *model, tile_t *tile, bool is_reversed,
                                     const lane_end_t *lane_end);
const char *tile_grid_add_tile(tile_grid_t *grid, tile_t tile);
const char *tile_grid_add_after(tile_grid_t *grid, tile_t tile, bool is_reversed,
                                const lane_end_t *lane_end);

/* Moves everything to the east and the south, and enlarges the grid by as much. */
void tile_grid_shift(tile_grid_t *grid, uint16_t cells);

/* Sorts the occupants, and finds the tiles' floors. */
bool tile_grid_index(tile_grid_t *grid);

/* The occupants of a cell, once they are sorted. */
const cell_entry_t *tile_grid_cell(const tile_grid_t *grid, int32_t x, int32_t z, size_t *count);
const cell_entry_t *tile_grid_cell_at(const tile_grid_t *grid, vector_t at, size_t *count);

/* Records a fault at a tile, and returns false. */
bool tile_grid_fail(const tile_grid_t *grid, size_t tile, const char *problem);

void tile_grid_free(tile_grid_t *grid);

#endif
