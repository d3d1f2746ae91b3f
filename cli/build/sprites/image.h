/* Making and changing the images that become bitmaps. */
#ifndef CLI_BUILD_SPRITES_IMAGE_H
#define CLI_BUILD_SPRITES_IMAGE_H

#include "ports/common/model/ink_image.h"

image_t image_new(int32_t width, int32_t height);
void image_free(image_t *image);

/* Does nothing outside the image. */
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
