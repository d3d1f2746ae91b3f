/* Lap times, splits, the countdown and the score. */
#ifndef ENGINE_STATE_TIMING_H
#define ENGINE_STATE_TIMING_H

#include "engine/state/car_state.h"

/* An instant within the tick that turns state `tick` into the next. */
typedef struct {
    ticks_t tick;
    ratio_t share;
} moment_t;

/* The time since the green light; 0 before it. */
millis_t timing_clock(moment_t moment);

/* The same with a car's penalties so far, which is what all of its times are read from. */
static inline millis_t timing_own_clock(const timing_t *timing, moment_t moment)
{
    return timing_clock(moment) + timing->penalty;
}

static inline bool timing_has_countdown(const event_t *event)
{
    return event->mode != MODE_TRIAL;
}

/* A finished car's time, penalties included. */
static inline millis_t timing_result(const timing_t *timing)
{
    return timing->line_time;
}

/* What a car's stopwatch shows: it stops when the car's race does. */
millis_t timing_elapsed(const timing_t *timing, moment_t now);

/* Adds a stage's allowance to the countdown, adjusted for the difficulty. */
void timing_extend(timing_t *timing, const event_t *event, int32_t allowance_s);

/* Runs the countdown for one tick and scores the ground covered. */
void timing_count_down(timing_t *timing, const event_t *event, ticks_t tick, speed_t speed);

void timing_score(timing_t *timing, const event_t *event, number_t points);
void timing_split(timing_t *timing, moment_t moment);
void timing_lap(timing_t *timing, moment_t moment);
void timing_finish(timing_t *timing, const event_t *event, ticks_t tick);

#endif
