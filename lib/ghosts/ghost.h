/* One car's drive, held in memory to be drawn, raced against or analysed. It is the same whether it
 * came from a ghost file or from the replay. */
#ifndef LIB_GHOSTS_GHOST_H
#define LIB_GHOSTS_GHOST_H

#include "engine/state/timing.h"
#include "formats/io/fault.h"
#include "lib/playback/state_cache.h"

/* How far a car has come, in 1/COURSE_POSITION_LAP of a lap. It grows smoothly over lines, and
 * compares even between the two sides of a fork. */
typedef int64_t course_position_t;

#define COURSE_POSITION_LAP (INT64_C(1) << 32)

enum { NO_TIME = -1 };

typedef struct {
    int32_t stage;
    millis_t began[SECTORS_PER_LAP]; /* each sector, by the race's clock; or NO_TIME */
} ghost_lap_t;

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
    state_cache_t *states;
    /* By the end of each second. Coasting after time is up does not count. */
    course_position_t *furthest;
    size_t second_capacity;
} ghost_t;

/* `car` chooses among a replay's. An incomplete file gives a ghost and a fault. Release the ghost
 * whether or not this succeeds. */
bool ghost_load(ghost_t *ghost, const char *path, int32_t car, fault_t *fault);
void ghost_free(ghost_t *ghost);

/* Fails, naming both, unless a race is on the ghost's road. `race` says what it is: "this race". */
bool ghost_check_course(const ghost_t *ghost, const setup_t *setup, const char *race,
                        fault_t *fault);

/* Its single-car state at the nearest tick that it has. */
void ghost_state(const ghost_t *ghost, ticks_t tick, state_t *state);

course_position_t course_position_of(const setup_t *setup, const state_t *state, int32_t car);

static inline course_position_t ghost_furthest(const ghost_t *ghost)
{
    return ghost->furthest[(ghost->last_tick - ghost->first_tick) / TICKS_PER_SECOND];
}

/* When it first came so far. Fails if it never did, or was already further when it began. */
bool ghost_arrival(const ghost_t *ghost, course_position_t position, moment_t *moment);

/* What its clock showed, with the penalties so far. */
millis_t ghost_clock(const ghost_t *ghost, moment_t moment);

/* A lap that it has some of, from 0; or NULL. */
const ghost_lap_t *ghost_lap(const ghost_t *ghost, int32_t lap);

/* When a sector began, or NO_TIME. Both count from 0; the first begins at the green light. */
millis_t ghost_split(const ghost_t *ghost, int32_t lap, int32_t sector);

#endif
