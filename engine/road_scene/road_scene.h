/* The steps of building a road's scene. */
#ifndef ENGINE_ROAD_SCENE_ROAD_SCENE_H
#define ENGINE_ROAD_SCENE_ROAD_SCENE_H

#include "engine/road/scenery.h"
#include "engine/road_scene/road_strip.h"
#include "engine/road_scene/stage_look.h"
#include "engine/scene/builder.h"

extern const scene_builder_t road_scene_builder;

static inline angle_t angle_between(angle_t from, angle_t to, ratio_t share)
{
    return angle_wrap(from + fixed_scale(angle_wrap(to - from), share));
}

/* A body as it is at the frame's instant. */
body_t road_body_at_frame(const frame_spec_t *spec, const body_t *before, const body_t *after);

typedef struct {
    road_camera_t camera;
    ratio_t focal_length, horizon;
    bool is_inside; /* the followed car */
} camera_rig_t;

/* `body` is the followed car's, at the frame's instant. */
camera_rig_t road_camera_rig(const frame_spec_t *spec, const detail_t *detail, const body_t *body);

/* `hides_own` leaves out the followed car, for a camera that is inside it. */
void scene_add_vehicles(const road_strip_t *strip, const frame_spec_t *spec, bool hides_own);

/* Gives a sprite that has its art the size, turn and paint of one prop. */
void scene_style_prop(sprite_t *sprite, const track_t *track, const prop_t *prop);

enum { ARRIVAL_TICKS = 50, CAR_PIVOT = CENTIMETRES(60) };

static inline angle_t scene_traffic_yaw(const body_t *body)
{
    return angle_of_slope(toward(
        body->side_speed, fixed_share(abs32(body->side_speed), max32(body->speed, KMH(120)))));
}

/* The art and paint of a traffic car. */
int32_t scene_traffic_art(const traffic_t *traffic);
colour_t scene_traffic_paint(const traffic_t *traffic);

void scene_add_roadside(const road_strip_t *strip, const frame_spec_t *spec);

#endif
