/* What a scene is built from: two adjacent states, a point between them, and a camera. */
#ifndef ENGINE_SCENE_FRAME_SPEC_H
#define ENGINE_SCENE_FRAME_SPEC_H

#include "engine/scene/scene.h"
#include "engine/state/state.h"

/* Tapes store these. */
typedef enum { VIEW_CHASE, VIEW_RAISED, VIEW_COCKPIT, VIEW_TV, VIEW_COUNT } view_t;

enum { MAX_GHOSTS = 8, NO_GAP = INT32_MIN };

/* A ghost, at the frame's two ticks. */
typedef struct {
    const char *name;
    trim_t trim;
    bool is_present;
    road_car_t before, after;
    stunt_car_t stunt_before, stunt_after;
    number_t brake;
    /* How far behind it the followed car is, now and at the last split; or NO_GAP. */
    millis_t gap, split_gap;
} ghost_frame_t;

typedef struct {
    bool is_hidden, shows_inputs, uses_mph;
} hud_style_t;

typedef struct {
    const setup_t *setup;
    const state_t *before, *after;
    ratio_t share; /* of the way from one to the other */
    view_t view;
    int32_t car; /* the one to follow */
    hud_style_t hud;
    const char *caption; /* shown at the foot, even without the HUD; or NULL */
    const ghost_frame_t *ghost_frames;
    int32_t ghost_frame_count;
    bool is_aerial; /* on a stunt track, in place of the view: from high behind, for an editor */
} frame_spec_t;

#endif
