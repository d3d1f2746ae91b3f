/* The steps of building a stunt track's scene. */
#ifndef ENGINE_VISTA_PARTS_H
#define ENGINE_VISTA_PARTS_H

#include "engine/scene/shot.h"

/* A car at a shot's instant, in the world. */
typedef struct {
    vector_t place;
    basis_t basis, gaze;
} stance_t;

stance_t stance_between(const stunt_car_t *before, const stunt_car_t *after, ratio_t share);

/* Fills in the ground, the sprites and the backdrop. */
void vista_build(scene_t *scene, const shot_t *shot);

/* Returns whether the camera is inside the followed car. */
bool vista_aim(scene_t *scene, const shot_t *shot);

void vista_add_cars(scene_t *scene, const shot_t *shot, bool hides_own);
void vista_add_tiles(scene_t *scene, const world_t *world);

/* Whether any of a ball, at a place from the camera, could be in the picture. */
bool vista_may_show(const scene_t *scene, vector_t centre, length_t radius);

/* Where sprites are always in front of polygons, one that is out of sight has to be left out. */
bool vista_must_hide(const scene_t *scene, const world_t *world, vector_t place);

/* A sprite that stands at a place in the world. Returns NULL if it is out of sight, or there is no
 * room. */
sprite_t *vista_add_sprite(scene_t *scene, int32_t art, vector_t place, const basis_t *basis,
                           length_t range);

static inline vector_t vista_view(const vista_t *vista, vector_t place)
{
    return basis_from_world(&vista->camera, vector_sub(place, vista->eye));
}

#endif
