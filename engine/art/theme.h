/* How a stage looks. Tracks store themes, so this is laid out in 16-bit words as they are. */
#ifndef ENGINE_ART_THEME_H
#define ENGINE_ART_THEME_H

#include "engine/art/colour.h"

/* X(constant, name in a track file), in stored order. */
#define THEME_COLOURS(X)          \
    X(THEME_ZENITH, "zenith")     \
    X(THEME_SKY, "sky")           \
    X(THEME_HORIZON, "horizon")   \
    X(THEME_CLOUD, "cloud")       \
    X(THEME_SUN, "sun")           \
    X(THEME_FAR, "far")           \
    X(THEME_NEAR, "near")         \
    X(THEME_LIGHT, "light")       \
    X(THEME_FOLIAGE, "foliage")   \
    X(THEME_STONE, "stone")       \
    X(THEME_GROUND, "ground")     \
    X(THEME_SHOULDER, "shoulder") \
    X(THEME_ROAD, "road")         \
    X(THEME_LINE, "line")         \
    X(THEME_KERB, "kerb")         \
    X(THEME_WATER, "water")

#define THEME_CONSTANT(constant, name) constant,
typedef enum { THEME_COLOURS(THEME_CONSTANT) THEME_COLOUR_COUNT } theme_colour_t;

enum { SIDE_LEFT = 1, SIDE_RIGHT = 2, SIDE_BOTH = SIDE_LEFT | SIDE_RIGHT };

typedef struct {
    uint16_t colours[THEME_COLOUR_COUNT][2]; /* red; then green << 8 | blue */
    uint16_t far_art, near_art;              /* the two layers of the skyline */
    uint16_t sun_art;
    uint16_t sun_height_percent, cloud_percent, haze_percent, stars_percent;
    uint16_t water_sides;
} theme_t;

static inline colour_t theme_colour(const theme_t *theme, theme_colour_t which)
{
    return (colour_t)(theme->colours[which][0] & 0xFF) << 16 | theme->colours[which][1];
}

static inline void theme_set_colour(theme_t *theme, theme_colour_t which, colour_t colour)
{
    theme->colours[which][0] = (uint16_t)(colour >> 16);
    theme->colours[which][1] = (uint16_t)colour;
}

/* One theme on its way to becoming another. */
typedef struct {
    const theme_t *from, *to;
    ratio_t share;
} theme_blend_t;

static inline colour_t theme_blend_colour(const theme_blend_t *blend, theme_colour_t which)
{
    /* Nearly always, and a 68000 pays dearly for a mix. */
    if (blend->share == 0 || blend->share == ONE)
        return theme_colour(blend->share == 0 ? blend->from : blend->to, which);
    return colour_mix(theme_colour(blend->from, which), theme_colour(blend->to, which),
                      blend->share);
}

#endif
