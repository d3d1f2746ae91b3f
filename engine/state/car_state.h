/* The state of a driven car that does not depend on the kind of track. */
#ifndef ENGINE_STATE_CAR_STATE_H
#define ENGINE_STATE_CAR_STATE_H

#include "engine/state/input.h"
#include "engine/state/setup.h"

enum {
    /* 19 days: the longest race whose times fit 32 bits of milliseconds with room to spare. */
    MAX_TICKS = 100000000,
    GREEN_LIGHT_TICK = SECONDS(3),
    MAX_SCORE = 999999999,
    SECTORS_PER_LAP = 4,
    CRANK_PERIOD = 4096 * ONE, /* long, since each wrap costs a replay some bytes */
};

enum { STATUS_RACING, STATUS_FINISHED, STATUS_TIMEOUT, STATUS_COUNT };

#define DRIVETRAIN_FIELDS(X)                     \
    X(1, number, gear, 1, MAX_GEARS)             \
    X(2, ratio, revs, 0, ONE) /* of the limit */ \
    X(3, ticks, shift_wait, 0, TICKS_PER_SECOND) \
    X(4, ratio, crank, 0, CRANK_PERIOD - 1) /* engine cycles; the phase of its sound */

/* A lap is a stage, outside a time trial. Times count from the green light. */
#define TIMING_FIELDS(X)                                                                   \
    X(1, number, status, 0, STATUS_COUNT - 1)                                              \
    X(2, number, laps, 0, MAX_TICKS)      /* completed */                                  \
    X(3, millis, line_time, 0, INT32_MAX) /* when the last was completed */                \
    X(4, ticks, line_tick, 0, MAX_TICKS)                                                   \
    X(5, millis, last_lap, 0, INT32_MAX)                                                   \
    X(6, millis, best_lap, 0, INT32_MAX)                                                   \
    X(7, number, sector, 0, SECTORS_PER_LAP) /* from 1; 0 is the grid */                   \
    X(8, millis, split, 0, INT32_MAX)        /* the lap time at which this sector began */ \
    X(9, ticks, split_tick, 0, MAX_TICKS)                                                  \
    X(10, ticks, time_left, 0, MAX_TICKS)                                                  \
    X(11, number, score, 0, MAX_SCORE)                                                     \
    X(12, number, bonus, 0, MAX_SCORE)                                                     \
    X(13, millis, penalty, 0, MAX_TICKS)                                                   \
    X(14, number, resets, 0, MAX_TICKS)                                                    \
    X(15, ticks, done_tick, 0, MAX_TICKS) /* when the status left STATUS_RACING */

typedef struct {
    DRIVETRAIN_FIELDS(FIELD_MEMBER)
} drivetrain_t;

typedef struct {
    TIMING_FIELDS(FIELD_MEMBER)
} timing_t;

typedef struct {
    input_t controls; /* as the car last received them */
    drivetrain_t drivetrain;
    timing_t timing;
} car_t;

#endif
