/* An indexed-colour image. An ink is a palette index, and ink 0 is transparent. */
#ifndef CLI_BUILD_SPRITES_IMAGE_H
#define CLI_BUILD_SPRITES_IMAGE_H

#include "engine/math/fixed.h"

typedef struct {
    int32_t width, height;
    int32_t foot_x, foot_y, scale; /* as in atlas_bitmap_t */
    uint8_t *inks;
} image_t;

image_t image_new(int32_t width, int32_t height);
void image_free(image_t *image);

/* Outside the image, one reads 0 and the other does nothing. */
uint8_t image_at(const image_t *image, int32_t x, int32_t y);
void image_set(const image_t *image, int32_t x, int32_t y, uint8_t ink);

/* Copies what is not clear, with the source's corner at this point. */
void image_paste(const image_t *to, const image_t *from, int32_t x, int32_t y);

/* Crops or pads the image to this rectangle. */
void image_reframe(image_t *image, int32_t x, int32_t y, int32_t width, int32_t height);
void image_trim(image_t *image);

/* For rasterising the stroke font. */
typedef struct {
    int32_t width, height; /* between the middles of the outermost strokes */
    int32_t pen_width, pen_height;
    uint8_t top_ink, bottom_ink, edge_ink;
} glyph_style_t;

/* The image's foot is the glyph's lower left. */
image_t glyph_render(const glyph_style_t *style, int32_t glyph);

/* Gives what is drawn an outline or a shadow. */
void glyph_add_edge(const image_t *image, uint8_t ink, bool is_outline);

#endif
