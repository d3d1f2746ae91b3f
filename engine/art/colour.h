#ifndef ENGINE_ART_COLOUR_H
#define ENGINE_ART_COLOUR_H

#include "engine/math/units.h"

typedef uint32_t colour_t; /* 0xRRGGBB */

enum { COLOUR_BLACK = 0x000000, COLOUR_WHITE = 0xFFFFFF };

static inline colour_t colour_of(uint32_t red, uint32_t green, uint32_t blue)
{
    return red << 16 | green << 8 | blue;
}

static inline uint32_t colour_red(colour_t colour)
{
    return colour >> 16 & 0xFF;
}

static inline uint32_t colour_green(colour_t colour)
{
    return colour >> 8 & 0xFF;
}

static inline uint32_t colour_blue(colour_t colour)
{
    return colour & 0xFF;
}

/* `share` runs from 0 to ONE. Red and blue go through one multiply together. */
static inline colour_t colour_mix(colour_t from, colour_t to, ratio_t share)
{
    const uint32_t weight = (uint32_t)share / (ONE / 256);
    const uint32_t outer = (from & 0xFF00FF) * (256 - weight) + (to & 0xFF00FF) * weight + 0x800080;
    const uint32_t inner = (from & 0x00FF00) * (256 - weight) + (to & 0x00FF00) * weight + 0x008000;
    return (outer >> 8 & 0xFF00FF) | (inner >> 8 & 0x00FF00);
}

/* Each channel stops at its brightest. */
static inline colour_t colour_add(colour_t a, colour_t b)
{
    const uint32_t outer = (a & 0xFF00FF) + (b & 0xFF00FF);
    const uint32_t inner = (a & 0x00FF00) + (b & 0x00FF00);
    const uint32_t carries = (outer & 0x1000100) | (inner & 0x10000);
    return (outer & 0xFF00FF) | (inner & 0x00FF00) | (carries - (carries >> 8));
}

/* A colour as it looks under a coloured light. */
static inline colour_t colour_under(colour_t colour, colour_t light)
{
    return colour_of(colour_red(colour) * (colour_red(light) + 1) >> 8,
                     colour_green(colour) * (colour_green(light) + 1) >> 8,
                     colour_blue(colour) * (colour_blue(light) + 1) >> 8);
}

/* Darker below ONE; paler above it, reaching white at twice ONE. */
static inline colour_t colour_shade(colour_t colour, ratio_t brightness)
{
    if (brightness <= ONE)
        return colour_mix(COLOUR_BLACK, colour, brightness);
    return colour_mix(colour, COLOUR_WHITE, brightness - ONE);
}

static inline int32_t colour_distance(colour_t a, colour_t b)
{
    const int32_t red = (int32_t)colour_red(a) - (int32_t)colour_red(b);
    const int32_t green = (int32_t)colour_green(a) - (int32_t)colour_green(b);
    const int32_t blue = (int32_t)colour_blue(a) - (int32_t)colour_blue(b);
    /* A wrong hue shows more than a wrong brightness. */
    return 2 * red * red + 3 * green * green + blue * blue + (red - green) * (red - green) +
           (green - blue) * (green - blue);
}

#endif
