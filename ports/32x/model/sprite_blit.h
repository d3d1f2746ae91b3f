/* The inner loop: some lines of a bitmap, scaled, through the overwrite image. sprite_blit.c is
 * plain C, and ports/32x/rom/sprite_blit.s paints the same pixels on an SH-2. */
#ifndef PORTS_32X_MODEL_SPRITE_BLIT_H
#define PORTS_32X_MODEL_SPRITE_BLIT_H

#include "ports/32x/model/vdp.h"

enum {
    TEXEL_ONE = 1 << 16,
    BLIT_MARGIN = 1 << 13, /* is added to every X here, so that none is negative */
};

enum {
    BLIT_PIXELS,  /* each has its own texel */
    BLIT_WORDS,   /* both of a word's take the left one's */
    BLIT_SQUARES, /* so do the two below them, in the opposite colours */
    BLIT_MIRRORS = 4,
};

/* slope * value + start, in 1/TEXEL_ONE. Only the sum need fit. */
typedef struct {
    uint32_t slope, start;
} mars_linear_t;

/* sprite_blit.s knows this layout. */
typedef struct {
    uint32_t mode;
    uint32_t first_byte;      /* of the first line, in the frame buffer */
    const uint8_t *tables[2]; /* from inks to colours, for its even and its odd pixels */
    const uint8_t *rows;
    uint32_t row, row_step;    /* in 1/TEXEL_ONE */
    uint32_t count;            /* of lines, or of pairs of them */
    mars_linear_t left, right; /* a run's X, from its end in pairs of texels */
    uint32_t least_x, end_x;
    mars_linear_t texel;           /* from X */
    const uint8_t *next_tables[2]; /* for every other line */
} mars_blit_t;

/* Counts of work done. */
typedef struct {
    int32_t runs, words[BLIT_SQUARES + 1], cartridge_bytes;
} mars_blit_stats_t;

/* Overwrites `blit`, except for its mode, `left`, `right`, X limits and `texel`. */
void mars_blit_sprite(mars_blit_t *blit, mars_vdp_t *vdp, mars_blit_stats_t *stats);

#endif
