/* The HUD's inner loops, through the overwrite image. marks.c is plain C, and
 * ports/32x/rom/marks.s paints the same pixels on an SH-2; it knows these layouts. */
#ifndef PORTS_32X_MODEL_MARKS_H
#define PORTS_32X_MODEL_MARKS_H

#include "ports/32x/model/vdp.h"

/* Some rows of a glyph. */
typedef struct {
    uint32_t first_word;
    uint32_t words, lines; /* up to MOST_GLYPH_WORDS across, and at least one of each */
    const uint8_t *inks;   /* a byte for each word */
    const uint16_t *pairs; /* the word for each such byte */
} stamp_t;

/* Spans of one width, down a slope. */
typedef struct {
    uint32_t fine_byte, fine_step; /* the first's place in the frame buffer, and on to the next */
    uint32_t width, lines;         /* at least one line */
    uint32_t colour;
} streak_t;

void mars_stamp(const stamp_t *stamp, mars_vdp_t *vdp);
void mars_streak(const streak_t *streak, mars_vdp_t *vdp);

#endif
