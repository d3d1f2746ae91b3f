/* Lays out images as the 32X's bitmaps: see art.h. */
#ifndef PORTS_32X_MODEL_TEXEL_STORE_H
#define PORTS_32X_MODEL_TEXEL_STORE_H

#include "ports/32x/model/art.h"
#include "ports/common/model/ink_image.h"

/* A prop_limits_t. */
#define MARS_PROP_LIMITS \
    {                    \
        132, 300, 5, 30  \
    }

typedef struct {
    uint8_t *bytes;
    size_t count, capacity;
} texel_store_t;

/* Gives the bitmap's `data`. Returns false if the image is too large, or the store is full. */
bool texel_store_add(texel_store_t *store, const image_t *image, uint32_t *data);

#endif
