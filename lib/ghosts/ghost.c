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
    memory_free(ghost->seconds);
    packed_rows_free(&ghost->rows);
    if (!ghost->borrows_track)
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
    int64_t row[GHOST_ROW_FIELDS];
    packed_rows_get(
        &ghost->rows,
        (size_t)(clamp32(tick, ghost->first_tick, ghost->last_tick) - ghost->first_tick), row);
    ghost_row_restore(state, setup_is_stunt(&ghost->setup), row);
}

void ghost_whole_state(const ghost_t *ghost, const setup_t *setup, ticks_t tick, state_t *state)
{
    tick = clamp32(tick, ghost->first_tick, ghost->last_tick);
    const int32_t second = (tick - ghost->first_tick) / TICKS_PER_SECOND;
    inference_t inference = ghost->seconds[second].inference;
    ghost_state(ghost, ghost->first_tick + SECONDS(second), state);
    for (ticks_t next = ghost->first_tick + SECONDS(second) + 1; next <= tick; next++) {
        ghost_state(ghost, next, state);
        inference_step(&inference, &ghost->setup, state);
    }
    inference_apply(&inference, setup, state);
}

course_position_t course_position_of(const setup_t *setup, const state_t *state, int32_t car)
{
    /* As coarsely as a ghost has it, so that a car is exactly level with its own ghost. */
    const length_t distance = race_lap_distance(state, setup, car) & -(1 << GHOST_ROW_LENGTH_BITS);
    return state->cars[car].timing.laps * COURSE_POSITION_LAP +
           distance * COURSE_POSITION_LAP /
               race_lap_length(setup, race_lap_stage(state, setup, car));
}

course_position_t ghost_position(const ghost_t *ghost, ticks_t tick)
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
        if (ghost->seconds[middle].furthest < position)
            second = middle + 1;
        else
            last = middle;
    }
    ticks_t tick = ghost->first_tick + SECONDS(second);
    while (ghost_position(ghost, tick) < position)
        tick++;
    const course_position_t after = ghost_position(ghost, tick);
    *moment = (moment_t){.tick = tick};
    if (after == position || tick == ghost->first_tick)
        return after == position;
    const course_position_t before = ghost_position(ghost, tick - 1);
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
        ghost_state(ghost, moment.tick + (moment.share != 0), &state);
    return timing_own_clock(&state.cars[0].timing, moment);
}

static bool has_start_of_first_lap(const ghost_t *ghost)
{
    state_t state;
    if (ghost->first_lap == 0)
        return ghost->first_tick <= GREEN_LIGHT_TICK;
    ghost_state(ghost, ghost->first_tick, &state);
    const timing_t *timing = &state.cars[0].timing;
    return timing_own_clock(timing, (moment_t){.tick = ghost->first_tick - 1}) <= timing->line_time;
}

millis_t ghost_lap_time(const ghost_t *ghost, int32_t lap)
{
    if (ghost_lap(ghost, lap) == NULL || ghost_lap(ghost, lap + 1) == NULL ||
        (lap == ghost->first_lap && !has_start_of_first_lap(ghost)))
        return NO_TIME;
    return ghost_split(ghost, lap + 1, 0) - ghost_split(ghost, lap, 0);
}

int32_t ghost_quickest_lap(const ghost_t *ghost)
{
    int32_t best = NO_LAP;
    for (int32_t lap = ghost->first_lap; lap < ghost->timing.laps; lap++) {
        /* Unsigned, NO_TIME is the longest. */
        if ((uint32_t)ghost_lap_time(ghost, lap) < (uint32_t)ghost_lap_time(ghost, best))
            best = lap;
    }
    return best;
}
