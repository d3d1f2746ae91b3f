/* What a scene is built from: two adjacent states, a point between them, and a camera. */
#ifndef ENGINE_SCENE_SHOT_H
#define ENGINE_SCENE_SHOT_H

#include "engine/race/state.h"
#include "engine/scene/scene.h"

typedef enum { VIEW_CHASE, VIEW_RAISED, VIEW_COCKPIT, VIEW_COUNT } view_t;

typedef struct {
    const setup_t *setup;
    const state_t *before, *after;
    ratio_t share; /* of the way from one to the other */
    view_t view;
    int32_t car; /* the one to follow */
    bool hides_hud;
    const char *notice;  /* shown in the middle, or NULL */
    const char *caption; /* shown at the foot, even without the HUD; or NULL */
} shot_t;

/* Reads the states and never writes them. */
void scene_build(scene_t *scene, const shot_t *shot);

#endif
