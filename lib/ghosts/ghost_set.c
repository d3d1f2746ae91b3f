#include "lib/ghosts/ghost_set.h"

#include "formats/replay/replay.h"

#include <pthread.h>

bool ghost_set_add(ghost_set_t *set, const char *path, const setup_t *setup, fault_t *fault)
{
    ghost_t *ghost = &set->ghosts[set->count];
    if (ghost_load(ghost, path, OWN_CAR, fault) &&
        ghost_check_course(ghost, setup, "this race", fault)) {
        set->count++;
        return true;
    }
    ghost_free(ghost);
    return false;
}

void ghost_set_free(ghost_set_t *set)
{
    while (set->count > 0)
        ghost_free(&set->ghosts[--set->count]);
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
static millis_t live_gap(const ghost_t *ghost, const frame_spec_t *spec)
{
    const course_position_t here = course_position_of(spec->setup, spec->before, spec->car);
    const millis_t now = timing_own_clock(&spec->before->cars[spec->car].timing,
                                          (moment_t){.tick = spec->before->race.tick});
    moment_t came;
    moment_t left;
    if (!ghost_arrival(ghost, here, &came))
        return NO_GAP;
    if (!ghost_arrival(ghost, here + 1, &left))
        left = (moment_t){.tick = ghost->last_tick};
    return now - clamp32(now, ghost_clock(ghost, came), ghost_clock(ghost, left));
}

static ghost_frame_t ghost_frame_of(const ghost_t *ghost, const frame_spec_t *spec, colour_t paint)
{
    const timing_t *timing = &spec->before->cars[spec->car].timing;
    const ticks_t tick = spec->before->race.tick;
    state_t before = {0};
    state_t after = {0};
    ghost_state(ghost, tick, &before);
    ghost_state(ghost, spec->after->race.tick, &after);
    ghost_frame_t frame = {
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
        frame.gap = live_gap(ghost, spec);
    else
        frame.gap = timing->status == STATUS_FINISHED ? frame.split_gap : NO_GAP;
    return frame;
}

void ghost_set_add_to_frame(const ghost_set_t *set, frame_spec_t *spec,
                            ghost_frame_t frames[MAX_GHOSTS])
{
    static const colour_t paints[MAX_GHOSTS] = {0x28D8FF, 0xFFE028, 0x46F050, 0xFF5AD2,
                                                0xFF8C1E, 0xF4F4F4, 0xA06EFF, 0x3C6EFF};
    /* Reading a ghost's state changes its cache. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    for (int32_t i = 0; i < set->count; i++)
        frames[i] = ghost_frame_of(&set->ghosts[i], spec, paints[i]);
    pthread_mutex_unlock(&lock);
    spec->ghost_frames = frames;
    spec->ghost_frame_count = set->count;
}
