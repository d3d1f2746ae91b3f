/* What grows and is built around a stunt track. */
#ifndef ENGINE_STUNT_SCENE_LANDSCAPE_H
#define ENGINE_STUNT_SCENE_LANDSCAPE_H

#include "engine/art/theme.h"

typedef struct {
    uint16_t art, size_percent;
} prop_choice_t;

typedef struct {
    /* Of the built-in theme that it is for. */
    const char *name;
    colour_t ground;
    uint16_t far_art, near_art;

    prop_choice_t verge[2]; /* by turns, close beside the road */
    prop_choice_t trees[3]; /* the first also lines the road */
    prop_choice_t undergrowth[2];
    prop_choice_t houses[2];
    prop_choice_t landmarks[3];
    uint16_t post_art; /* on the piers of a raised road */
    uint16_t wooded_percent;
    colour_t steel;      /* of supports */
    colour_t patches[3]; /* of the ground */
    bool is_farmed;      /* its patches are fields */
    bool has_lava;       /* for water, so it has no boats */
} landscape_t;

/* A track stores only a theme's colours and skyline, so this is the landscape of the built-in
 * theme that is most like those. */
const landscape_t *landscape_of(const theme_t *theme);

#endif
