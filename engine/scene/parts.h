/* The steps of scene_build. */
#ifndef ENGINE_SCENE_PARTS_H
#define ENGINE_SCENE_PARTS_H

#include "engine/road/scenery.h"
#include "engine/scene/ribbon.h"
#include "engine/scene/shot.h"

enum {
    SHADOW_OPACITY = PERCENT(36),
    VEHICLE_SHADOW_OPACITY = PERCENT(62), /* any lighter, and a car seems to hover */
    GHOST_OPACITY = PERCENT(52),
    SHADOW_COLOUR = 0x0A0A28,
    SMOKE_COLOUR = 0xF0F0F4,
};

/* Things fade in over the last quarter of their range. */
static inline ratio_t distance_fade(length_t z, length_t range)
{
    return fixed_share(range - z, range >> 2);
}

static inline angle_t angle_between(angle_t from, angle_t to, ratio_t share)
{
    return angle_wrap(from + fixed_scale(angle_wrap(to - from), share));
}

/* A body as it is at the shot's instant. */
body_t shot_body(const shot_t *shot, const body_t *before, const body_t *after);

typedef struct {
    camera_t camera;
    ratio_t focal_length, horizon;
    bool is_inside; /* the followed car */
} rig_t;

/* `body` is the followed car's, at the shot's instant. */
rig_t shot_rig(const shot_t *shot, const detail_t *detail, const body_t *body);

/* `hides_own` leaves out the followed car, for a camera that is inside it. */
void scene_add_vehicles(const ribbon_t *ribbon, const shot_t *shot, bool hides_own);

/* Gives a sprite that has its art the size, turn and paint of one prop. */
void scene_dress_prop(sprite_t *sprite, const prop_t *prop);

/* The looks of a traffic car. */
int32_t scene_traffic_art(const traffic_t *traffic);
colour_t scene_traffic_paint(const traffic_t *traffic);

void scene_add_cockpit(scene_t *scene, const shot_t *shot);
void scene_add_roadside(const ribbon_t *ribbon, const shot_t *shot);
void scene_add_backdrop(scene_t *scene);
void scene_add_hud(scene_t *scene, const shot_t *shot);

#endif
