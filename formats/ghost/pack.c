#include "formats/ghost/pack.h"

#include "formats/replay/replay.h"

#include <pthread.h>

bool pack_add(pack_t *pack, const char *path, const setup_t *setup, fault_t *fault)
{
    ghost_t *ghost = &pack->ghosts[pack->count];
    if (ghost_load(ghost, path, OWN_CAR, fault) && ghost_suits(ghost, setup, "this race", fault)) {
        pack->count++;
        return true;
    }
    ghost_free(ghost);
    return false;
}

void pack_free(pack_t *pack)
{
    while (pack->count > 0)
        ghost_free(&pack->ghosts[--pack->count]);
}

/* Exact, at the last line or split that the car has passed. */
static millis_t split_gap(const ghost_t *ghost, const timing_t *timing)
{
    const millis_t theirs = ghost_split(ghost, timing->laps, max32(timing->sector - 1, 0));
    return theirs != NO_TIME ? (millis_t)((uint32_t)timing->line_time + (uint32_t)timing->split -
                                          (uint32_t)theirs)
                             : NO_GAP;
}

/* How long ago the ghost was where the car is. That holds for a car that stands or goes back. */
static millis_t live_gap(const ghost_t *ghost, const shot_t *shot)
{
    const headway_t here = headway_of(shot->setup, shot->before, shot->car);
    const millis_t now = timing_own_clock(&shot->before->cars[shot->car].timing,
                                          (moment_t){.tick = shot->before->race.tick});
    moment_t came;
    moment_t left;
    if (!ghost_arrival(ghost, here, &came))
        return NO_GAP;
    if (!ghost_arrival(ghost, here + 1, &left))
        left = (moment_t){.tick = ghost->last_tick};
    return now - clamp32(now, ghost_clock(ghost, came), ghost_clock(ghost, left));
}

static phantom_t phantom_of(const ghost_t *ghost, const shot_t *shot, colour_t paint)
{
    const timing_t *timing = &shot->before->cars[shot->car].timing;
    const ticks_t tick = shot->before->race.tick;
    state_t before = {0};
    state_t after = {0};
    ghost_state(ghost, tick, &before);
    ghost_state(ghost, shot->after->race.tick, &after);
    phantom_t phantom = {
        .name = ghost->name,
        .trim = {.body = ghost->setup.entrants[0].trim.body, .paint = (number_t)paint},
        .before = before.road.cars[0],
        .after = after.road.cars[0],
        .stunt_before = before.stunt.cars[0],
        .stunt_after = after.stunt.cars[0],
        .brake = before.cars[0].controls.brake,
        .is_present = tick >= ghost->first_tick && tick <= ghost->last_tick,
        .split_gap = split_gap(ghost, timing),
    };
    if (timing->status == STATUS_RACING)
        phantom.gap = live_gap(ghost, shot);
    else
        phantom.gap = timing->status == STATUS_FINISHED ? phantom.split_gap : NO_GAP;
    return phantom;
}

void pack_join(const pack_t *pack, shot_t *shot, phantom_t phantoms[MAX_GHOSTS])
{
    static const colour_t paints[MAX_GHOSTS] = {0x28D8FF, 0xFFE028, 0x46F050, 0xFF5AD2,
                                                0xFF8C1E, 0xF4F4F4, 0xA06EFF, 0x3C6EFF};
    /* Reading a ghost changes what it keeps at hand. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    for (int32_t i = 0; i < pack->count; i++)
        phantoms[i] = phantom_of(&pack->ghosts[i], shot, paints[i]);
    pthread_mutex_unlock(&lock);
    shot->phantoms = phantoms;
    shot->phantom_count = pack->count;
}
