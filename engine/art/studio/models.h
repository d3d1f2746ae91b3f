/* A function that models each piece of art in the catalogue. */
#ifndef ENGINE_ART_STUDIO_MODELS_H
#define ENGINE_ART_STUDIO_MODELS_H

#include "engine/art/studio/shapes.h"

#define MODEL_PROTOTYPE(id, constant, name, role, collider, width, depth, shadow) \
    void model_##name(sculpt_model_t *m);
ART_CATALOGUE(MODEL_PROTOTYPE)

/* Colours that many models share. */
enum {
    WHITE = 0xF8F8F4,
    CREAM = 0xF6E8C8,
    STEEL = 0xB8C0CC,
    SLATE = 0x58606E,
    RUBBER = 0x24242C,
    BLACK = 0x121218,
    GLASS = 0x284C78,
    RED = 0xE02A28,
    ORANGE = 0xFF8A1E,
    YELLOW = 0xFFD428,
    GREEN = 0x149650,
    TEAL = 0x14AAB4,
    BLUE = 0x1C54D0,
    PINK = 0xFF4CA8,
    WOOD = 0x86562E,
    TILE = 0xC8502E,
    LAMPLIGHT = 0xFFE49A,
};

#endif
