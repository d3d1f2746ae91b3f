/* The free camera, in either world. */
#ifndef ENGINE_STUNT_SCENE_FREE_CAMERA_H
#define ENGINE_STUNT_SCENE_FREE_CAMERA_H

#include "engine/scene/frame_spec.h"

enum {
    CAMERA_CLEARANCE = CENTIMETRES(70),
    /* What a level camera shows below its horizon, unless that is high. */
    LEVEL_HALF_HEIGHT = PERCENT(70),
};

/* The frame's own, or else one that stands about where its view does. */
free_camera_t free_camera_of(const frame_spec_t *spec);

/* Where a camera would stand and what it would look at, in the world. */
typedef struct {
    vector_t eye, target;
} sight_line_t;

/* `car` is the middle of the car's body, and `basis` has the way that it is going. */
sight_line_t free_camera_sight_line(const free_camera_t *camera, const detail_t *detail,
                                    vector_t car, const basis_t *basis);

void free_camera_aim(scene_t *scene, sight_line_t line, ratio_t zoom);

#endif
