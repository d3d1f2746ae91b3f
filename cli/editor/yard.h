/* A stunt track as the editor sees it: the road from the start, and what would fit at its end. */
#ifndef CLI_EDITOR_YARD_H
#define CLI_EDITOR_YARD_H

#include "cli/editor/editor.h"
#include "formats/tiles/router.h"

/* Its tiles are moved this far east and south, so that the road can grow in any direction. */
enum { YARD_SHIFT_CELLS = 16 };

typedef struct {
    passage_t passage;
    bool is_open; /* no road adjoins its end, though there may be some across a gap */
} road_piece_t;

struct yard {
    site_t site;
    fault_t problem; /* why it cannot be raced yet */
    bool is_refused; /* for more than having a dead end */
    road_piece_t *road;
    int32_t road_length;
    bool *is_reached; /* each tile, by any branch */
};

/* Of a file that compiles as a draft, and that outlives it. */
yard_t *yard_open(value_t root);
void yard_close(yard_t *yard);

static inline size_t yard_tile_count(const yard_t *yard)
{
    return COUNT_IN(yard->site.tiles, tile_t);
}

static inline port_t yard_exit(const yard_t *yard, int32_t index)
{
    return site_port(&yard->site, yard->road[index].passage, true);
}

/* A piece of road that the start does not lead to. */
static inline bool yard_is_loose(const yard_t *yard, size_t tile)
{
    return site_design(&yard->site, tile)->lane_count != 0 && !yard->is_reached[tile];
}

enum { MOST_NEW_TILES = 2 };

typedef struct {
    int32_t index;                /* of the piece of road that it is about */
    tile_t tiles[MOST_NEW_TILES]; /* to add after that; scenery in their way is cleared */
    size_t count;
    bool removes_piece, removes_loose;
} work_t;

/* Gives an outline the tiles as they would be after some work. */
void yard_write(const yard_t *yard, const work_t *work, json_t *outline);

#endif
