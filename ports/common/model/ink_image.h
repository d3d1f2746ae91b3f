/* An indexed-colour image. An ink is a palette index, and ink 0 is transparent. */
#ifndef PORTS_COMMON_MODEL_INK_IMAGE_H
#define PORTS_COMMON_MODEL_INK_IMAGE_H

#include "ports/common/model/atlas.h"

typedef struct {
    int32_t width, height;
    int32_t foot_x, foot_y, scale; /* as in atlas_bitmap_t */
    uint8_t *inks;
} image_t;

static inline bool image_holds(const image_t *image, int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

/* 0 outside the image. */
static inline uint8_t image_at(const image_t *image, int32_t x, int32_t y)
{
    return image_holds(image, x, y) ? image->inks[y * image->width + x] : 0;
}

static inline atlas_bitmap_t bitmap_of(const image_t *image, uint32_t data)
{
    return (atlas_bitmap_t){(int16_t)image->width,  (int16_t)image->height, (int16_t)image->foot_x,
                            (int16_t)image->foot_y, (int16_t)image->scale,  .data = data};
}

#endif
