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

/* A square of cells as the VDP and the ASIC store it: in columns, four inks to a word. */
void image_pack_cells(uint16_t words[], const image_t *image, int32_t x, int32_t y, int32_t side);

#endif
