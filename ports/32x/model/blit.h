/* The inner loops, through the overwrite image. sprite_blit.c and hud_blit.c are plain C. The .s
 * files in ports/32x/rom paint the same pixels on an SH-2, and know these layouts. */
#ifndef PORTS_32X_MODEL_BLIT_H
#define PORTS_32X_MODEL_BLIT_H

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

/* Some lines of a bitmap, scaled. */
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

/* Some rows of a glyph. */
typedef struct {
    uint32_t first_word;
    uint32_t words, lines; /* up to MOST_GLYPH_WORDS across, and at least one of each */
    const uint8_t *inks;   /* a byte for each word */
    const uint16_t *pairs; /* the word for each such byte */
} mars_glyph_blit_t;

/* Spans of one width, down a slope. */
typedef struct {
    uint32_t fine_byte, fine_step; /* the first's place in the frame buffer, and on to the next */
    uint32_t width, lines;         /* at least one line */
    uint32_t colour;
} mars_line_blit_t;

void mars_blit_glyph(const mars_glyph_blit_t *glyph, mars_vdp_t *vdp);
void mars_blit_line(const mars_line_blit_t *blit, mars_vdp_t *vdp);

#endif
