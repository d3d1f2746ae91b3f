/* The HUD's inner loops, through the overwrite image. hud_blit.c is plain C, and
 * ports/32x/rom/hud_blit.s paints the same pixels on an SH-2; it knows these layouts. */
#ifndef PORTS_32X_MODEL_HUD_BLIT_H
#define PORTS_32X_MODEL_HUD_BLIT_H

#include "ports/32x/model/vdp.h"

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
