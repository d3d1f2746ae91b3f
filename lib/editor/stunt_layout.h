/* A stunt track as the editor sees it: the road from the start, and what would fit at its end. */
#ifndef LIB_EDITOR_STUNT_LAYOUT_H
#define LIB_EDITOR_STUNT_LAYOUT_H

#include "formats/tiles/router.h"
#include "lib/editor/editor.h"

/* Its tiles are moved this far east and south, so that the road can grow in any direction. */
enum { LAYOUT_SHIFT_CELLS = 16 };

typedef struct {
    lane_ref_t lane_ref;
    bool is_open; /* no road adjoins its end, though there may be some across a gap */
} road_piece_t;

struct stunt_layout {
    tile_grid_t grid;
    fault_t problem; /* why it cannot be raced yet */
    bool is_refused; /* for more than having a dead end */
    road_piece_t *road;
    int32_t road_length;
    bool *is_reached; /* each tile, by any branch */
};

/* The document must pass track_file_read_unfinished, and outlive the layout. */
stunt_layout_t *stunt_layout_open(value_t root);
void stunt_layout_close(stunt_layout_t *layout);

static inline size_t stunt_layout_tile_count(const stunt_layout_t *layout)
{
    return COUNT_IN(layout->grid.tiles, tile_t);
}

static inline lane_end_t stunt_layout_exit(const stunt_layout_t *layout, int32_t index)
{
    return tile_grid_lane_end(&layout->grid, layout->road[index].lane_ref, true);
}

/* A piece of road that the start does not lead to. */
static inline bool stunt_layout_is_loose(const stunt_layout_t *layout, size_t tile)
{
    return tile_grid_model(&layout->grid, tile)->lane_count != 0 && !layout->is_reached[tile];
}

enum { MAX_NEW_TILES = 2 };

typedef struct {
    int32_t index;               /* of the piece of road that is edited */
    tile_t tiles[MAX_NEW_TILES]; /* to add after that; scenery in their way is cleared */
    size_t count;
    bool removes_piece, removes_loose;
} layout_edit_t;

/* Sets a tree's tiles to what they would be after an edit. */
void stunt_layout_write(const stunt_layout_t *layout, const layout_edit_t *edit, json_t *tree);

#endif
