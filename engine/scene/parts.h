/* The steps of scene_build. */
#ifndef ENGINE_SCENE_PARTS_H
#define ENGINE_SCENE_PARTS_H

#include "engine/scene/ribbon.h"
#include "engine/scene/shot.h"

/* Sprites fade in between these distances. */
enum { SPRITE_FADE_START = 400 * METRE, SPRITE_FADE_END = 540 * METRE };

static inline ratio_t distance_fade(length_t z)
{
    return fixed_share(SPRITE_FADE_END - z, SPRITE_FADE_END - SPRITE_FADE_START);
}

/* A body as it is at the shot's instant. */
body_t shot_body(const shot_t *shot, const body_t *before, const body_t *after);

/* `hides_own` leaves out the followed car, for a camera that is inside it. */
void scene_add_vehicles(const ribbon_t *ribbon, const shot_t *shot, bool hides_own);

void scene_add_cockpit(scene_t *scene, const shot_t *shot);
void scene_add_roadside(const ribbon_t *ribbon, const shot_t *shot);
void scene_add_backdrop(scene_t *scene, const shot_t *shot);
void scene_add_hud(scene_t *scene, const shot_t *shot);

#endif
