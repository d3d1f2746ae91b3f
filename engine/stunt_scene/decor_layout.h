/* Lays out the decor of one cell. It depends on the track and on nothing else. */
#ifndef ENGINE_STUNT_SCENE_DECOR_LAYOUT_H
#define ENGINE_STUNT_SCENE_DECOR_LAYOUT_H

#include "engine/scene/decor_cache.h"
#include "engine/stunt_scene/landscape.h"
#include "engine/stunt_scene/survey.h"

enum {
    /* From the middle of a lane to the near side of anything that looks solid. */
    SOLID_CLEARANCE = 17 * METRE,
    DECOR_PAINTS = 6, /* the first is the theme's kerb */
};

void decor_lay_out(decor_cell_t *cell, const world_t *world, const theme_t *theme, int32_t x,
                   int32_t z);

/* Trestles under the lanes that are off the ground. */
void decor_add_supports(decor_cell_t *cell, const survey_t *survey, const landscape_t *landscape);

/* A prop that faces traffic going in some direction, as it would on the right of a road. */
decor_prop_t decor_prop(prop_choice_t choice, vector_t place, vector_t direction);

/* How far it reaches from its foot: sideways, and in any direction. */
length_t decor_prop_spread(const decor_prop_t *prop);
length_t decor_prop_radius(const decor_prop_t *prop);

#endif
