/* All that the processor which draws needs from the one which races. */
#ifndef PORTS_COMMON_ROM_SIGHT_H
#define PORTS_COMMON_ROM_SIGHT_H

#include "engine/scene/shot.h"

/* The telemetry block publishes these. */
typedef enum { ACTIVITY_TITLE, ACTIVITY_PLAYBACK, ACTIVITY_RACE } activity_t;

typedef struct {
    activity_t activity;
    view_t view;
    bool is_paused;
    state_t state;
} sight_t;

/* Copies just what this setup uses, which for one car is a quarter of it. */
void sight_copy(sight_t *to, const sight_t *from, const setup_t *setup);

void sight_build_scene(scene_t *scene, const sight_t *sight, const setup_t *setup);

/* The tick whose picture this is, exactly as `chicane render` draws it; or -1 if it has more. */
static inline ticks_t sight_plain_tick(const sight_t *sight)
{
    return sight->activity != ACTIVITY_TITLE && !sight->is_paused ? sight->state.race.tick : -1;
}

#endif
