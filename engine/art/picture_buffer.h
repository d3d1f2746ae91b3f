#ifndef ENGINE_ART_PICTURE_BUFFER_H
#define ENGINE_ART_PICTURE_BUFFER_H

#include "engine/art/colour.h"

/* What a renderer model makes: rows from the top, with nothing between them. */
typedef struct {
    colour_t *pixels;
    int32_t width, height;
} picture_t;

/* FNV-1a of 64 bits, taking a pixel at a time. It is simple so that any port can compute it. */
uint64_t picture_hash(const picture_t *picture);

/* As much as the two have in common, from the top left. */
void picture_copy(const picture_t *to, const picture_t *from);

#endif
