/* One car's drive, held in memory to be drawn, raced against or analysed. It is the same whether it
 * came from a ghost file or from the replay. */
#ifndef LIB_GHOSTS_GHOST_H
#define LIB_GHOSTS_GHOST_H

#include "engine/state/timing.h"
#include "formats/series/series.h"
#include "lib/ghosts/inference.h"
#include "lib/ghosts/packed_rows.h"

/* How far a car has come, in 1/COURSE_POSITION_LAP of a lap. It grows smoothly over lines, and
 * compares even between the two sides of a fork. */
typedef int64_t course_position_t;

#define COURSE_POSITION_LAP (INT64_C(1) << 32)

enum { NO_LAP = -1 };

typedef struct {
    int32_t stage;
    millis_t began[SECTORS_PER_LAP]; /* each sector, by the race's clock; or NO_TIME */
} ghost_lap_t;

typedef struct {
    course_position_t furthest; /* by its end; coasting after time is up does not count */
    inference_t inference;      /* at its start */
} ghost_second_t;

typedef struct {
    char *file;
    char name[MAX_NAME_BYTES + 1]; /* the driver's, or else the file's */
    setup_t setup;                 /* of a single-car race */
    uint64_t setup_hash;           /* of the race that it came from */
    int32_t car;                   /* its number there */
    ticks_t first_tick, last_tick;
    timing_t timing; /* at the last tick */

    int32_t first_lap; /* from 0 */
    ghost_lap_t *laps;
    size_t lap_count, lap_capacity;
    packed_rows_t rows; /* as in a ghost file */
    ghost_second_t *seconds;
    size_t second_capacity;
    bool borrows_track;

    /* In its set. */
    colour_t paint;
    bool restarts;        /* it is one lap, which it drives again with each of the car's */
    const char *alias;    /* "best" or the like, for one that a better may replace; or NULL */
    millis_t beaten_time; /* if it joined during the race: that of the lap it beat, or NO_TIME */
} ghost_t;

/* `car` chooses among a replay's. An incomplete file gives a ghost and a fault. Release the ghost
 * whether or not this succeeds. */
bool ghost_load(ghost_t *ghost, const char *path, int32_t car, fault_t *fault);

/* The same for only one whole lap, from 0, which the file must have. */
bool ghost_load_lap(ghost_t *ghost, const char *path, int32_t lap, fault_t *fault);

/* The same from a replay or a ghost that is open at its first row, and stays the caller's. */
bool ghost_read(ghost_t *ghost, series_t *series, int32_t car, fault_t *fault);

void ghost_free(ghost_t *ghost);

/* Fills a zeroed ghost from one car of a race's states, for a caller that has them anyway. */
typedef struct ghost_recorder ghost_recorder_t;

ghost_recorder_t *ghost_recorder_start(ghost_t *ghost, const char *file, const setup_t *setup,
                                       int32_t car);
bool ghost_recorder_add(ghost_recorder_t *recorder, const state_t *state, fault_t *fault);
void ghost_recorder_finish(ghost_recorder_t *recorder);

/* Fills zeroed ghosts with a replay's cars, and returns how many: none if it cannot be read. */
int32_t ghost_load_every_car(ghost_t ghosts[MAX_CARS], const char *path);

/* Fails, naming both, unless a race is on the ghost's road. `race` says what it is: "this race". */
bool ghost_check_course(const ghost_t *ghost, const setup_t *setup, const char *race,
                        fault_t *fault);

/* Its single-car state at the nearest tick that it has. */
void ghost_state(const ghost_t *ghost, ticks_t tick, state_t *state);

/* The same, with what can be inferred for a race with this setup. It is some fifty times slower. */
void ghost_whole_state(const ghost_t *ghost, const setup_t *setup, ticks_t tick, state_t *state);

course_position_t course_position_of(const setup_t *setup, const state_t *state, int32_t car);
course_position_t ghost_position(const ghost_t *ghost, ticks_t tick);

/* By the end of the second that leads up to this tick, or that it falls within. */
static inline course_position_t ghost_furthest_by(const ghost_t *ghost, ticks_t tick)
{
    const ticks_t since =
        clamp32(tick - 1, ghost->first_tick, ghost->last_tick) - ghost->first_tick;
    return ghost->seconds[since / TICKS_PER_SECOND].furthest;
}

static inline course_position_t ghost_furthest(const ghost_t *ghost)
{
    return ghost_furthest_by(ghost, ghost->last_tick + 1);
}

/* When it first came so far. Fails if it never did, or was already further when it began. */
bool ghost_arrival(const ghost_t *ghost, course_position_t position, moment_t *moment);

/* What its clock showed, with the penalties so far. */
millis_t ghost_clock(const ghost_t *ghost, moment_t moment);

/* A lap that it has some of, from 0; or NULL. */
const ghost_lap_t *ghost_lap(const ghost_t *ghost, int32_t lap);

/* When a sector began, or NO_TIME. Both count from 0; the first begins at the green light. */
millis_t ghost_split(const ghost_t *ghost, int32_t lap, int32_t sector);

/* With its penalties; NO_TIME unless it has the whole lap. */
millis_t ghost_lap_time(const ghost_t *ghost, int32_t lap);

/* The earliest of its quickest whole laps, from 0; or NO_LAP. */
int32_t ghost_quickest_lap(const ghost_t *ghost);

#endif
