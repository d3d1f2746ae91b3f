/* What the processor that simulates hands to the one that draws. */
#ifndef PORTS_COMMON_ROM_SNAPSHOT_H
#define PORTS_COMMON_ROM_SNAPSHOT_H

#include "engine/frame/frame.h"

/* The telemetry block publishes these. */
typedef enum { ROM_ACTIVITY_TITLE, ROM_ACTIVITY_PLAYBACK, ROM_ACTIVITY_RACE } rom_activity_t;

typedef struct {
    rom_activity_t activity;
    view_t view;
    bool is_paused;
    state_t state;
} rom_snapshot_t;

/* Copies just what this setup uses, which for one car is a quarter of it. */
void rom_snapshot_copy(rom_snapshot_t *to, const rom_snapshot_t *from, const setup_t *setup);

void rom_snapshot_build_scene(scene_t *scene, const rom_snapshot_t *snapshot, const setup_t *setup);

/* The tick, if the picture is exactly as `chicane render` draws it; -1 if it has a title or a pause
 * message. */
static inline ticks_t rom_snapshot_plain_tick(const rom_snapshot_t *snapshot)
{
    return snapshot->activity != ROM_ACTIVITY_TITLE && !snapshot->is_paused
               ? snapshot->state.race.tick
               : -1;
}

#endif
