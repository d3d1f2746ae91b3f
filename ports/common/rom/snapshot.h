/* What the processor that simulates hands to the one that draws. */
#ifndef PORTS_COMMON_ROM_SNAPSHOT_H
#define PORTS_COMMON_ROM_SNAPSHOT_H

#include "ports/common/rom/menu.h"

/* The telemetry block publishes these. */
typedef enum {
    ROM_ACTIVITY_TITLE,
    ROM_ACTIVITY_PLAYBACK,
    ROM_ACTIVITY_RACE,
    ROM_ACTIVITY_MENU,
    ROM_ACTIVITY_RESULTS
} rom_activity_t;

typedef struct {
    rom_activity_t activity;
    view_t view;
    bool is_paused;
    rom_menu_t menu;
    state_t state;
} rom_snapshot_t;

/* Copies just what this setup uses, which for one car is a quarter of it. */
void rom_snapshot_copy(rom_snapshot_t *to, const rom_snapshot_t *from, const setup_t *setup);

/* Changes an open setup into the snapshot's, but for its seed. A processor with a setup of its own
 * needs this before it builds a scene. */
void rom_snapshot_apply_choices(const rom_snapshot_t *snapshot, setup_t *setup);

void rom_snapshot_build_scene(scene_t *scene, const rom_snapshot_t *snapshot, const setup_t *setup);

static inline bool rom_activity_is_racing(rom_activity_t activity)
{
    return activity == ROM_ACTIVITY_PLAYBACK || activity == ROM_ACTIVITY_RACE;
}

/* The tick, if the picture is exactly as `chicane render` draws it; -1 if it has a screen of the
 * ROM's own. */
static inline ticks_t rom_snapshot_plain_tick(const rom_snapshot_t *snapshot)
{
    return rom_activity_is_racing(snapshot->activity) && !snapshot->is_paused
               ? snapshot->state.race.tick
               : -1;
}

#endif
