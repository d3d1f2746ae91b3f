#ifndef ENGINE_ART_PICTURE_H
#define ENGINE_ART_PICTURE_H

#include "engine/art/colour.h"

/* What a renderer model makes: rows from the top, with nothing between them. */
typedef struct {
    colour_t *pixels;
    int32_t width, height;
} picture_t;

#endif
