/* The road ahead of the camera, traced into a scene's slices. Bends shear the road sideways and do
 * not turn it, as on the arcade boards: the way ahead is always straight into the picture. */
#ifndef ENGINE_SCENE_RIBBON_H
#define ENGINE_SCENE_RIBBON_H

#include "engine/road/course.h"
#include "engine/scene/scene.h"

typedef struct {
    length_t back, height; /* from the followed car */
    length_t offset;       /* across the road */
    ratio_t tilt;          /* the share of the road's slope that it follows */
    bool pans;             /* it turns to keep the car in the middle, whatever the road does */
} camera_t;

/* What a slice is of the course. */
typedef struct {
    body_t marks[2];  /* on each road; on different stages once a fork has parted */
    int32_t legs;     /* stage ends passed since the followed car's stage */
    length_t x;       /* of the line that the followed car's offset is measured from */
    int32_t run_bits; /* the next is 1 << this many metres on */
} station_t;

typedef struct {
    const setup_t *setup;
    scene_t *scene;
    body_t body; /* the followed car's */
    camera_t camera;
    station_t stations[MAX_SLICES];
} ribbon_t;

/* One of the roads, between two slices. */
typedef struct {
    int32_t slice, road;
    length_t x, y, z; /* X is the stations' */
    length_t road_x, half_width;
    ratio_t slope_x, slope_y;
    ratio_t haze;
    const theme_blend_t *theme;
} spot_t;

/* Fills in the stations and the scene's ground, given the other fields. */
void ribbon_trace(ribbon_t *ribbon);

/* The search begins at `slice`, which must not be beyond the spot. */
spot_t ribbon_spot(const ribbon_t *ribbon, int32_t slice, length_t z, int32_t road);

/* A sprite of its modelled size, standing on or beside a spot, in the colours of that road's theme.
 * Returns NULL if the scene is full. */
sprite_t *ribbon_add_sprite(const ribbon_t *ribbon, int32_t art, length_t x, const spot_t *spot);

/* Lays a shadow under a sprite, with these half sizes. */
void ribbon_add_shadow(const ribbon_t *ribbon, const sprite_t *owner, int32_t art,
                       length_t half_width, length_t half_depth);

#endif
