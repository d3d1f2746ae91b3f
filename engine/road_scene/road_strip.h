/* The road ahead of the camera, traced into a scene's slices. Bends shear the road sideways and do
 * not turn it, as on the arcade boards: the way ahead is always straight into the picture. */
#ifndef ENGINE_ROAD_SCENE_ROAD_STRIP_H
#define ENGINE_ROAD_SCENE_ROAD_STRIP_H

#include "engine/road/course.h"
#include "engine/scene/scene.h"

typedef struct {
    length_t back, height; /* from the followed car */
    length_t offset;       /* across the road */
    ratio_t tilt;          /* the share of the road's slope that it follows */
    bool pans;             /* it turns to keep the car in the middle, whatever the road does */
} road_camera_t;

/* Where a slice is on the course. */
typedef struct {
    body_t marks[2];  /* on each road; on different stages once a fork has parted */
    int32_t legs;     /* stage ends passed since the followed car's stage */
    length_t x;       /* of the line that the followed car's offset is measured from */
    int32_t run_bits; /* the next is 1 << this many metres on */
} slice_origin_t;

typedef struct {
    const setup_t *setup;
    scene_t *scene;
    body_t body; /* the followed car's */
    road_camera_t camera;
    slice_origin_t slice_origins[MAX_SLICES];
} road_strip_t;

/* One of the roads, between two slices. */
typedef struct {
    int32_t slice, road;
    length_t x, y, z; /* X is the slice origins' */
    length_t road_x, half_width;
    ratio_t slope_x, slope_y;
    ratio_t haze;
    const theme_blend_t *theme;
} road_point_t;

/* Fills in the slice origins and the scene's ground, given the other fields. */
void road_strip_trace(road_strip_t *strip);

/* The search begins at `slice`, which must not be beyond the point. */
road_point_t road_strip_point(const road_strip_t *strip, int32_t slice, length_t z, int32_t road);

/* A sprite of its modelled size, standing on or beside a point, in the colours of that road's
 * theme. Returns NULL if the scene is full. */
sprite_t *road_strip_add_sprite(const road_strip_t *strip, int32_t art, length_t x,
                                const road_point_t *point);

/* Lays a shadow under a sprite, with these half sizes. */
void road_strip_add_shadow(const road_strip_t *strip, const sprite_t *owner, int32_t art,
                           length_t half_width, length_t half_depth);

#endif
