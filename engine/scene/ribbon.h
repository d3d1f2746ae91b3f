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
} camera_t;

/* What a slice is of the course. */
typedef struct {
    body_t marks[2]; /* on each road; on different stages once a fork has parted */
    int32_t legs;    /* stage ends passed since the followed car's stage */
    length_t x;      /* of the line that the followed car's offset is measured from */
} station_t;

typedef struct {
    const setup_t *setup;
    scene_t *scene;
    body_t body; /* the followed car's */
    camera_t camera;
    station_t stations[MAX_SLICES];
} ribbon_t;

/* The ribbon between two slices. */
typedef struct {
    int32_t slice;
    length_t x, y;
    length_t road_x[2], half_width[2];
    ratio_t slope_x[2], slope_y;
    ratio_t haze;
} spot_t;

/* Fills in the stations and the scene's ground, given the other fields. */
void ribbon_trace(ribbon_t *ribbon);

spot_t ribbon_spot(const ribbon_t *ribbon, length_t z);

/* A sprite of its modelled size, standing at a spot beside or on one of the roads, in the colours
 * of that road's theme. Returns NULL if the scene is full. */
sprite_t *ribbon_add_sprite(const ribbon_t *ribbon, int32_t art, length_t x, length_t z,
                            int32_t road);

/* Lays a shadow under a sprite, with these half sizes. */
void ribbon_add_shadow(const ribbon_t *ribbon, const sprite_t *owner, int32_t art,
                       length_t half_width, length_t half_depth);

#endif
