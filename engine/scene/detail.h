/* How much of the world a machine can afford to be shown. Each renderer model has its own. */
#ifndef ENGINE_SCENE_DETAIL_H
#define ENGINE_SCENE_DETAIL_H

#include "engine/math/units.h"

enum { MAX_SLICES = 160 };

typedef struct {
    /* The capacity of each of a scene's lists. What does not fit is the furthest. */
    int32_t slices, sprites, backdrop_sprites, hud_items;
    int32_t scenery_limit; /* scenery stops at so many sprites in all; 0 for the list's capacity */
    ratio_t fork_sprite_cost; /* what each slice with two roads takes away from that */

    int32_t view_metres;
    int32_t slice_bits;    /* the nearest slices are 1 << this many metres apart: 2, 4 or 8 */
    length_t doublings[2]; /* beyond each of these, slices are twice as far apart */

    /* Things have faded away by these distances. */
    length_t vehicle_range, scenery_range;
    length_t minor_range; /* for small things, and for those that the spacing leaves out */
    length_t shadow_range;

    /* A close row of scenery shows one object in this many segments, a power of two. */
    uint16_t spacing;
    uint16_t distant_spacing;      /* where no car can go; these never show the rest */
    bool shows_rest_off_road_only; /* on the side where the followed car could hit them */

    int32_t puffs_per_wheel;

    /* On a stunt track. Beyond the fine range, tiles show their coarse meshes. */
    int32_t facets;
    length_t stunt_range, fine_range;
    length_t flat_fine_range; /* takes its place for a tile that lies flat on the plain */
    bool keeps_level;         /* the camera can turn only about the upright */

    bool has_haze;  /* otherwise the model fades by distance alone */
    bool is_narrow; /* the picture is at most 11/8 focal lengths wide */
    bool can_zoom;
    bool has_name_tags;          /* over ghosts */
    bool has_plain_hud;          /* without the route map, and with the revs as one bar */
    bool vehicles_bring_shadows; /* their art has one, so the scene adds none */
} detail_t;

static inline int32_t detail_scenery_limit(const detail_t *detail)
{
    return detail->scenery_limit != 0 ? detail->scenery_limit : detail->sprites;
}

#endif
