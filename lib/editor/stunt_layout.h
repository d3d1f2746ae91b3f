/* A stunt track as the editor sees it: its tiles, the way that each lane is driven, and the ends of
 * road that meet nothing. */
#ifndef LIB_EDITOR_STUNT_LAYOUT_H
#define LIB_EDITOR_STUNT_LAYOUT_H

#include "formats/tiles/router.h"
#include "lib/editor/cell_box.h"

enum {
    /* Its tiles are moved this far east and south, so that the track can grow in any direction. */
    LAYOUT_SHIFT_CELLS = 16,
    LAYOUT_CELLS = LAYOUT_SHIFT_CELLS + MAX_GRID_CELLS,
    NO_ROAD_PIECE = -1,
};

typedef struct {
    lane_ref_t lane_ref;
    int32_t previous; /* the piece that it is reached from, or itself */
    bool is_reached;  /* from the start */
    bool is_open;     /* no road adjoins its end, though there may be some across a gap */
} road_piece_t;

/* An end of road that nothing meets, even across a gap. It heads away from its tile. */
typedef struct {
    lane_end_t lane_end;
    int32_t piece;
    bool is_exit; /* of that piece */
} loose_end_t;

typedef struct stunt_layout {
    tile_grid_t grid;
    fault_t problem; /* why it cannot be raced yet */
    bool is_circuit;
    bool is_refused; /* for more than having a dead end */
    /* A piece for each lane: the main way from the start, the other branches, and the rest. */
    road_piece_t *road;
    int32_t main_length, road_length;
    int32_t *lane_pieces; /* of each lane of each tile, from 1 */
    bytes_t loose_ends;
} stunt_layout_t;

/* The document must pass track_file_read_unfinished, and outlive the layout. */
stunt_layout_t *stunt_layout_open(value_t root);
void stunt_layout_close(stunt_layout_t *layout);

static inline size_t stunt_layout_tile_count(const stunt_layout_t *layout)
{
    return COUNT_IN(layout->grid.tiles, tile_t);
}

static inline lane_end_t stunt_layout_entry(const stunt_layout_t *layout, int32_t piece)
{
    return tile_grid_lane_end(&layout->grid, layout->road[piece].lane_ref, false);
}

static inline lane_end_t stunt_layout_exit(const stunt_layout_t *layout, int32_t piece)
{
    return tile_grid_lane_end(&layout->grid, layout->road[piece].lane_ref, true);
}

static inline int32_t stunt_layout_piece(const stunt_layout_t *layout, size_t tile, size_t lane)
{
    return layout->lane_pieces[tile * MAX_LANES + lane] - 1;
}

/* A tile with road that the start does not lead to, and that is not meant to be off the route. */
bool stunt_layout_is_loose(const stunt_layout_t *layout, size_t tile);

/* The cell that a piece ends in. */
grid_cell_t stunt_layout_last_cell(const stunt_layout_t *layout, int32_t piece);

/* The piece in a cell that is best to build on from, or NO_ROAD_PIECE. */
int32_t stunt_layout_piece_in(const stunt_layout_t *layout, grid_cell_t cell);

/* The nearest loose end that the road could go on by, from a piece's exit; or NULL. */
const loose_end_t *stunt_layout_end_to_meet(const stunt_layout_t *layout, int32_t piece);

cell_box_t stunt_layout_tile_box(const stunt_layout_t *layout, const tile_t *tile);

/* The cells that have tiles, and those within the fence. */
cell_box_t stunt_layout_bounds(const stunt_layout_t *layout);
cell_box_t stunt_layout_fence(const stunt_layout_t *layout);

/* Gives a tile a model, without some cells, which is read if it has not been yet. */
bool stunt_layout_load(stunt_layout_t *layout, tile_t *tile, const char *name, cell_set_t omitted,
                       fault_t *fault);

#endif
