/* What the bytes of a Stunts track's two grids stand for. */
#ifndef FORMATS_STUNTS_TRK_CODES_H
#define FORMATS_STUNTS_TRK_CODES_H

#include <stdbool.h>
#include <stdint.h>

enum { TRK_HILLTOP = 0x06, TRK_LAST_TERRAIN = 0x12, TRK_FIRST_FILLER = 0xFD };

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

#endif
