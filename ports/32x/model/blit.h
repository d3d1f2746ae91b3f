/* The inner loops. The *_blit.c files here are plain C. The .s files of the same names in
 * ports/32x/rom paint the same pixels on an SH-2, and know these layouts. */
#ifndef PORTS_32X_MODEL_BLIT_H
#define PORTS_32X_MODEL_BLIT_H

#include "ports/32x/model/vdp.h"

enum {
    TEXEL_ONE = 1 << 16,
    BLIT_MARGIN = 1 << 12, /* is added to each word's place in a line, so that none is negative */
};

/* A bitmap is painted in whole words, through the overwrite image. */
enum {
    BLIT_PIXELS,  /* a word takes the two texels that are nearest its middle */
    BLIT_WORDS,   /* both of its pixels take the nearest one */
    BLIT_SQUARES, /* so do the two below them, in the opposite colours */
    BLIT_MIRRORS = 4,
};

/* slope * value + start, in 1/TEXEL_ONE. Only the sum need fit. */
typedef struct {
    uint32_t slope, start;
} mars_linear_t;

/* A 2x2 dither, as one side of a mars_ink_table_t for each pixel. Two different tables blend, and a
 * table of zeros leaves holes. */
typedef struct {
    const uint16_t *tables[2][2];
} mars_dither_t;

/* A bitmap, scaled. */
typedef struct {
    const uint8_t *rows;
    mars_linear_t row;   /* from the line */
    mars_linear_t left;  /* a run's first word, from one of its ends as that is stored */
    uint32_t right;      /* the `start` that gives the word after its last, from the other */
    mars_linear_t texel; /* what to add to a run's offset, from the word after */
    mars_dither_t dither;
} mars_blit_t;

/* The part of one to paint. It has at least one line, and squares have whole pairs. */
typedef struct {
    uint32_t mode;
    uint32_t first_line, end_line;
    uint32_t first_word, end_word;
} mars_window_t;

/* Counts of work done. */
typedef struct {
    int32_t rows, runs, words[BLIT_SQUARES + 1], cartridge_bytes;
    int32_t stops, spans;
} mars_blit_stats_t;

void mars_blit_sprite(const mars_blit_t *blit, const mars_window_t *window, mars_vdp_t *vdp,
                      mars_blit_stats_t *stats);

/* A colour, and the fine pixel where it stops. */
typedef struct {
    int32_t end;
    uint32_t colour;
} mars_stop_t;

/* Some of a line of the ground. */
typedef struct {
    const mars_stop_t *stops, *end; /* at least one */
    uint32_t origin;                /* the line's first byte in the frame buffer */
    int32_t limit;                  /* a fine pixel on the screen, where all stop */
    uint32_t bank;                  /* is added to each colour */
    uint32_t x;                     /* where to begin, and then where it got to */
} mars_ground_blit_t;

/* It needs the frame buffer to itself, and may leave a fill under way. */
void mars_blit_ground(mars_ground_blit_t *blit, mars_vdp_t *vdp, mars_blit_stats_t *stats);

/* Some rows of a glyph. */
typedef struct {
    uint32_t first_word;
    uint32_t words, lines; /* up to MOST_GLYPH_WORDS across, and at least one of each */
    const uint8_t *inks;   /* a byte for each word */
    const uint16_t *pairs; /* the word for each such byte */
} mars_glyph_blit_t;

enum { MOST_BYTE_WRITES = 5 }; /* a span that is no wider is painted a pixel at a time */

/* Spans of one width, down a slope. */
typedef struct {
    uint32_t fine_byte, fine_step; /* the first's place in the frame buffer, and on to the next */
    uint32_t width, lines;         /* at least one line */
    uint32_t colour;
} mars_line_blit_t;

void mars_blit_glyph(const mars_glyph_blit_t *glyph, mars_vdp_t *vdp);
void mars_blit_line(const mars_line_blit_t *blit, mars_vdp_t *vdp);

#endif
