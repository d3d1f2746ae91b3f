/* What the bytes of a Stunts track's two grids stand for. */
#ifndef FORMATS_TILES_TRK_CODES_H
#define FORMATS_TILES_TRK_CODES_H

#include <stdbool.h>
#include <stdint.h>

enum { TRK_HILLTOP = 0x06, TRK_LAST_TERRAIN = 0x12 };

typedef struct {
    const char *model;   /* NULL for nothing */
    char facing;         /* N, E, S or W */
    const char *surface; /* or NULL */
} trk_tile_t;

trk_tile_t trk_terrain(uint8_t terrain);
trk_tile_t trk_element(uint8_t element, uint8_t terrain);

/* Bit 0 is set if the north-west corner is high; then north-east, south-west and south-east. */
unsigned trk_high_corners(uint8_t terrain);

#endif
