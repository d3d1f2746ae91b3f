/* The roads of an Ultimate Stunts track, as our models. */
#ifndef FORMATS_ULTIMATE_STUNTS_ROADS_H
#define FORMATS_ULTIMATE_STUNTS_ROADS_H

#include "formats/ultimate_stunts/track_reader.h"

typedef struct {
    int32_t x, z;
} map_cell_t;

/* Where a lane meets the side of a cell. */
typedef struct {
    map_cell_t cell;
    int32_t side, quarters;
} road_end_t;

typedef struct {
    const char *model;       /* NULL if it climbs as no built-in model does */
    const char *surface;     /* NULL for tarmac */
    const tile_kind_t *kind; /* NULL if only a route says that it is there */
    lanes_kind_t lanes;
    road_end_t entry; /* of its first lane */
    int32_t climb;    /* in quarters of a level */
    int32_t jump_cells;
    int32_t order;  /* in which the routes first take it, from 1; or 0 */
    bool is_raised; /* its model stands a level below its road */
    bool is_guessed, is_replaced;
    int32_t next_in_cell; /* the one before it that begins in its cell, from 1 */
} imported_road_t;

typedef struct {
    const ultimate_track_t *track;
    bytes_t pieces;
    int32_t *piece_of_tile; /* from 1 */
    int32_t *last_in_cell;  /* the same */
} road_set_t;

static inline map_cell_t map_cell_toward(map_cell_t cell, int32_t side, int32_t cells)
{
    const vector_t step = vector_turned((vector_t){0, 0, -cells}, side);
    return (map_cell_t){cell.x + step.x, cell.z + step.z};
}

static inline bool map_cells_equal(map_cell_t a, map_cell_t b)
{
    return a.x == b.x && a.z == b.z;
}

static inline int32_t side_opposite(int32_t side)
{
    return side ^ 2;
}

static inline imported_road_t *road_set_piece(const road_set_t *roads, int32_t number)
{
    return number != 0 ? &ITEMS_IN(roads->pieces, imported_road_t)[number - 1] : NULL;
}

/* Places every road that the tiles' names describe. */
road_set_t road_set_make(const ultimate_track_t *track);
void road_set_free(road_set_t *roads);

/* Returns its number. Earlier pointers to pieces are then no longer valid. */
int32_t road_set_add(road_set_t *roads, imported_road_t piece);

enum { MAX_PIECE_LANES = 2 };

/* Both ends of each of its lanes. Returns how many lanes it has. */
size_t imported_road_lanes(const imported_road_t *piece, road_end_t ends[MAX_PIECE_LANES][2]);

/* Its north-west cell, and its south-east one. */
void imported_road_cells(const imported_road_t *piece, map_cell_t *first, map_cell_t *last);

#endif
