/* What a surface is made of, and the colour that it then shows. */
#ifndef ENGINE_ART_MATERIAL_H
#define ENGINE_ART_MATERIAL_H

#include "engine/art/colour.h"

enum { SHADE_COLOUR = 0x100C30 }; /* what an unlit face tends toward */

/* The tinted ones take a colour from the tints, and hold only a shade of it, a ratio_t. */
typedef enum {
    MATERIAL_PLAIN,
    MATERIAL_GLOW,   /* unlit */
    MATERIAL_LAMP,   /* unlit, and dim until the lamps are on */
    MATERIAL_WINDOW, /* dark glass by day; its own colour, unlit, at night */
    MATERIAL_PAINT,
    MATERIAL_FOLIAGE,
    MATERIAL_STONE,
    MATERIAL_FLAT_PAINT, /* unlit */
    MATERIAL_GLOWING_FOLIAGE,
} material_t;

/* A bit for each whose colour is wholly the light's doing. */
enum {
    LIT_MATERIALS =
        1 << MATERIAL_PLAIN | 1 << MATERIAL_PAINT | 1 << MATERIAL_FOLIAGE | 1 << MATERIAL_STONE
};

typedef struct {
    colour_t paint, foliage, stone, light;
    ratio_t lamps, night;
} tints_t;

/* A material as it faces the sun. A console's palette is a list of these. */
typedef struct {
    material_t material;
    colour_t colour;
    ratio_t brightness;
} pigment_t;

#define PLAIN_PIGMENT(colour)       \
    {                               \
        MATERIAL_PLAIN, colour, ONE \
    }
#define GLOW_PIGMENT(colour)       \
    {                              \
        MATERIAL_GLOW, colour, ONE \
    }
#define FLAT_PIGMENT(percent)                      \
    {                                              \
        MATERIAL_FLAT_PAINT, PERCENT(percent), ONE \
    }
#define TINTED_PIGMENT(material, percent)          \
    {                                              \
        MATERIAL_##material, ONE, PERCENT(percent) \
    }

colour_t pigment_colour(const pigment_t *pigment, const tints_t *tints);

#endif
