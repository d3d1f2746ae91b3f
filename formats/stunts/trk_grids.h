/* The two grids of a Stunts track: what their bytes stand for, and the tiles that they become. */
#ifndef FORMATS_STUNTS_TRK_GRIDS_H
#define FORMATS_STUNTS_TRK_GRIDS_H

#include "formats/io/bytes.h"

enum { TRK_SIDE = 30, TRK_HILLTOP = 0x06, TRK_LAST_TERRAIN = 0x12, TRK_FIRST_FILLER = 0xFD };

typedef struct {
    const char *model;   /* NULL for nothing */
    char facing;         /* N, E, S or W */
    const char *surface; /* or NULL */
} trk_tile_t;

typedef struct {
    int width, depth; /* in cells, from west to east and from north to south */
} trk_footprint_t;

trk_tile_t trk_terrain(uint8_t terrain);

/* What an element becomes on a terrain. A large piece is judged cell by cell, and not here. */
trk_tile_t trk_element(uint8_t element, uint8_t terrain);

trk_footprint_t trk_footprint(uint8_t element);

/* The byte that gives a large piece the cell so far east and south of its own. */
uint8_t trk_filler(int east, int south);

bool trk_is_slope(uint8_t terrain);

/* Whether it is the inner corner of a hill, half of which is as high as the top. */
bool trk_is_hollow(uint8_t terrain);

/* Bit 0 is set if the north-west corner is high; then north-east, south-west and south-east. */
unsigned trk_high_corners(uint8_t terrain);

/* As they are in the file. Every terrain must be a valid one. */
typedef struct {
    const uint8_t *elements; /* the southernmost row first */
    const uint8_t *terrain;  /* the northernmost row first */
} trk_grids_t;

/* Appends the items of a track's `tiles`. */
void trk_write_tiles(bytes_t *yaml, const trk_grids_t *grids);

/* Appends a comment for each element that is left out, in whole or in part. */
void trk_write_omissions(bytes_t *yaml, const trk_grids_t *grids);

#endif
