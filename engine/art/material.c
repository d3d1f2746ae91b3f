#include "engine/art/material.h"

#include "engine/math/fixed.h"

enum { DARK_GLASS = 0x2C4C78 };

static colour_t lit(colour_t colour, ratio_t brightness, const tints_t *tints)
{
    return colour_under(brightness < ONE ? colour_mix(SHADE_COLOUR, colour, brightness)
                                         : colour_shade(colour, min32(brightness, 2 * ONE)),
                        tints->light);
}

colour_t pigment_colour(const pigment_t *pigment, const tints_t *tints)
{
    const ratio_t shade = (ratio_t)pigment->colour;
    const ratio_t brightness = pigment->brightness;
    switch (pigment->material) {
    case MATERIAL_PLAIN:
        return lit(pigment->colour, brightness, tints);
    case MATERIAL_GLOW:
        break;
    case MATERIAL_LAMP:
        return colour_shade(pigment->colour, PERCENT(58) + fixed_mul(PERCENT(62), tints->lamps));
    case MATERIAL_WINDOW:
        return colour_mix(lit(DARK_GLASS, brightness, tints), pigment->colour, tints->night);
    case MATERIAL_PAINT:
        return lit(colour_shade(tints->paint, shade), brightness, tints);
    case MATERIAL_FOLIAGE:
        return lit(colour_shade(tints->foliage, shade), brightness, tints);
    case MATERIAL_STONE:
        return lit(colour_shade(tints->stone, shade), brightness, tints);
    case MATERIAL_FLAT_PAINT:
        return colour_shade(tints->paint, shade);
    case MATERIAL_GLOWING_FOLIAGE:
        return colour_shade(tints->foliage, fixed_mul(shade, brightness));
    }
    return pigment->colour;
}
