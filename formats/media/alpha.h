/* A picture with transparency has straight alpha in the top byte of each pixel. */
#ifndef FORMATS_MEDIA_ALPHA_H
#define FORMATS_MEDIA_ALPHA_H

#include "engine/art/colour.h"

enum { ALPHA_SHIFT = 24 };

static inline uint8_t pixel_alpha(colour_t pixel)
{
    return (uint8_t)(pixel >> ALPHA_SHIFT);
}

#endif
