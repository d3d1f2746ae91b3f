/* A replay or a ghost that is read a little at a time, so that a page stays alive meanwhile. A
 * replay is simulated again, and what can be watched of it is just what has verified. */
#ifndef LIB_PLAYER_WATCHED_RACE_H
#define LIB_PLAYER_WATCHED_RACE_H

#include "lib/ghosts/ghost.h"
#include "lib/playback/playback.h"

typedef struct {
    int32_t car, number; /* the first from 0, the second from 1 */
    ticks_t end_tick;
    millis_t time;
} watched_lap_t;

typedef struct {
    char *path;
    const setup_t *setup;
    ghost_t ghost;       /* unless the playback has a replay */
    playback_t playback; /* its ticks count from `first_tick` */
    ticks_t first_tick;
    int64_t expected_ticks; /* negative if the file does not say */
    state_t state;          /* the last that has been read */
    watched_lap_t *laps;
    size_t lap_count, lap_capacity;
    fault_t verdict;
} watched_race_t;

/* Returns NULL if not even its start can be read. */
watched_race_t *watched_race_open(const char *path, fault_t *fault);
void watched_race_close(watched_race_t *race);

/* Reads up to so many ticks. Returns false once there are no more, and then the verdict is in. */
bool watched_race_read(watched_race_t *race, int32_t ticks);

static inline bool watched_race_is_ghost(const watched_race_t *race)
{
    return race->playback.replay == NULL;
}

#endif
