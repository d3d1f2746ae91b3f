/* How much of the world a machine can afford to be shown. Each renderer model has its own. */
#ifndef ENGINE_SCENE_DETAIL_H
#define ENGINE_SCENE_DETAIL_H

#include "engine/math/units.h"

enum { MAX_SLICES = 160 };

typedef struct {
    /* The room in each of a scene's lists. What does not fit is the furthest. */
    int32_t slices, sprites, backdrop_sprites, hud_items;

    int32_t view_metres;
    int32_t slice_metres;  /* between the nearest slices: 2, 4 or 8 */
    length_t doublings[2]; /* beyond each of these, slices are twice as far apart */

    /* Things have faded away by these distances. */
    length_t vehicle_range, scenery_range;
    length_t minor_range; /* for small things, and for every other one in a close row */
    length_t shadow_range;

    int32_t distant_one_in; /* of the scenery that stands where no car can go; a power of two */
    int32_t puffs_per_wheel;
    bool vehicles_bring_shadows; /* their art has one, so the scene adds none */
} detail_t;

#endif
