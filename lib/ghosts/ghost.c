#include "lib/ghosts/ghost.h"

#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "formats/ghost/ghost_row.h"
#include "formats/io/memory.h"
#include "formats/replay/setup_codec.h"
#include "formats/track/track_memory.h"

#include <stdio.h>

void ghost_free(ghost_t *ghost)
{
    memory_free(ghost->file);
    memory_free(ghost->laps);
    memory_free(ghost->furthest);
    state_cache_free(ghost->states);
    track_free(&ghost->setup.track);
    *ghost = (ghost_t){0};
}

typedef struct {
    char text[4 * TRACK_NAME_WORDS];
} course_text_t;

static course_text_t course_text(const setup_t *setup)
{
    static const char *const races[MODE_COUNT] = {"an arcade race from", "a time trial of",
                                                  "a continuous race from"};
    char track[TRACK_NAME_WORDS];
    char stage[TRACK_NAME_WORDS];
    course_text_t course;
    track_name_text(track, setup->track.header->name);
    track_name_text(stage, setup->track.stages[setup->event.stage].name);
    snprintf(course.text, sizeof course.text, "%s '%s' on the track '%s'", races[setup->event.mode],
             stage, track);
    return course;
}

bool ghost_check_course(const ghost_t *ghost, const setup_t *setup, const char *race,
                        fault_t *fault)
{
    return course_hash(&ghost->setup) == course_hash(setup) ||
           FAIL(fault, "%s: is on another road: it is %s, and %s is %s", ghost->file,
                course_text(&ghost->setup).text, race, course_text(setup).text);
}

void ghost_state(const ghost_t *ghost, ticks_t tick, state_t *state)
{
    state_cache_get(ghost->states,
                    clamp32(tick, ghost->first_tick, ghost->last_tick) - ghost->first_tick, state);
}

course_position_t course_position_of(const setup_t *setup, const state_t *state, int32_t car)
{
    /* As coarsely as a ghost has it, so that a car is exactly level with its own ghost. */
    const length_t distance = race_lap_distance(state, setup, car) & -(1 << GHOST_ROW_LENGTH_BITS);
    return state->cars[car].timing.laps * COURSE_POSITION_LAP +
           distance * COURSE_POSITION_LAP /
               race_lap_length(setup, race_lap_stage(state, setup, car));
}

static course_position_t position_at_tick(const ghost_t *ghost, ticks_t tick)
{
    state_t state;
    ghost_state(ghost, tick, &state);
    return course_position_of(&ghost->setup, &state, 0);
}

bool ghost_arrival(const ghost_t *ghost, course_position_t position, moment_t *moment)
{
    int32_t second = 0;
    int32_t last = (ghost->last_tick - ghost->first_tick) / TICKS_PER_SECOND;
    if (ghost_furthest(ghost) < position)
        return false;
    while (second < last) {
        const int32_t middle = (second + last) / 2;
        if (ghost->furthest[middle] < position)
            second = middle + 1;
        else
            last = middle;
    }
    ticks_t tick = ghost->first_tick + SECONDS(second);
    while (position_at_tick(ghost, tick) < position)
        tick++;
    const course_position_t after = position_at_tick(ghost, tick);
    *moment = (moment_t){.tick = tick};
    if (after == position || tick == ghost->first_tick)
        return after == position;
    const course_position_t before = position_at_tick(ghost, tick - 1);
    *moment = (moment_t){tick - 1, (ratio_t)((position - before) * ONE / (after - before))};
    return true;
}

const ghost_lap_t *ghost_lap(const ghost_t *ghost, int32_t lap)
{
    const int32_t index = lap - ghost->first_lap;
    return index >= 0 && (size_t)index < ghost->lap_count ? &ghost->laps[index] : NULL;
}

millis_t ghost_split(const ghost_t *ghost, int32_t lap, int32_t sector)
{
    return ghost_lap(ghost, lap) != NULL ? ghost_lap(ghost, lap)->began[sector] : NO_TIME;
}

millis_t ghost_clock(const ghost_t *ghost, moment_t moment)
{
    state_t state = {0};
    if (ghost->timing.penalty != 0)
        ghost_state(ghost, moment.tick + 1, &state);
    return timing_own_clock(&state.cars[0].timing, moment);
}
