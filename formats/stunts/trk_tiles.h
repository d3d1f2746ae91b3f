/* Turns the two grids of a Stunts track into a list of tiles. */
#ifndef FORMATS_STUNTS_TRK_TILES_H
#define FORMATS_STUNTS_TRK_TILES_H

#include "formats/io/bytes.h"

enum { TRK_SIDE = 30 };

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
