/* The inner loop: some lines of a cel, scaled, through the overwrite image. sweep.c is plain C, and
 * ports/32x/rom/sweep.s paints the same pixels on an SH-2. */
#ifndef PORTS_32X_MODEL_SWEEP_H
#define PORTS_32X_MODEL_SWEEP_H

#include "ports/32x/model/vdp.h"

enum {
    TEXEL_ONE = 1 << 16,
    SWEEP_MARGIN = 1 << 13, /* is added to every X here, so that none is negative */
};

enum {
    SWEEP_PIXELS,  /* each has its own texel */
    SWEEP_WORDS,   /* both of a word's take the left one's */
    SWEEP_SQUARES, /* so do the two below them, in the opposite colours */
    SWEEP_MIRRORS = 4,
};

/* slope * value + start, in 1/TEXEL_ONE. Only the sum need fit. */
typedef struct {
    uint32_t slope, start;
} linear_t;

/* sweep.s knows this layout. */
typedef struct {
    uint32_t mode;
    uint32_t first_byte;      /* of the first line, in the frame buffer */
    const uint8_t *tables[2]; /* from inks to colours, for its even and its odd pixels */
    const uint8_t *rows;
    uint32_t row, row_step; /* in 1/TEXEL_ONE */
    uint32_t count;         /* of lines, or of pairs of them */
    linear_t left, right;   /* a run's X, from its end in pairs of texels */
    uint32_t least_x, end_x;
    linear_t texel;                /* from X */
    const uint8_t *next_tables[2]; /* for every other line */
} sweep_t;

/* How much a sweep has done. */
typedef struct {
    int32_t runs, words[SWEEP_SQUARES + 1], cartridge_bytes;
} sweep_tally_t;

/* It uses the sweep up, but for its mode and its four lines. */
void mars_sweep(sweep_t *sweep, mars_vdp_t *vdp, sweep_tally_t *tally);

#endif
