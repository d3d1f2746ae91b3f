/* Rasterises the stroke font. */
#ifndef CLI_BUILD_SPRITES_GLYPHS_H
#define CLI_BUILD_SPRITES_GLYPHS_H

#include "cli/build/sprites/image.h"

typedef struct {
    int32_t width, height; /* between the middles of the outermost strokes */
    int32_t pen_width, pen_height;
    uint8_t top_ink, bottom_ink, edge_ink;
    bool has_outline; /* otherwise a shadow, below and to the right */
} glyph_style_t;

/* The image's foot is the glyph's lower left. */
image_t glyph_render(const glyph_style_t *style, int32_t glyph);

/* Gives what is drawn an outline or a shadow. */
void glyph_add_edge(const image_t *image, uint8_t ink, bool is_outline);

#endif
