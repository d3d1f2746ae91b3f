/* Two drives compared by place on the road, lap against lap. Every difference is B's time less A's,
 * in whole milliseconds, so the parts add up to the whole exactly. */
#ifndef FORMATS_ANALYSIS_DUEL_H
#define FORMATS_ANALYSIS_DUEL_H

#include "formats/analysis/corners.h"
#include "formats/ghost/ghost.h"

enum { EVERY_LAP = -1, NO_DISTANCE = INT32_MIN };

/* One lap of each. Distances are those of B's stage. */
typedef struct {
    int32_t laps[2]; /* from 0 */
    int32_t stages[2];
    length_t length;
    length_t reach;    /* how much of it both drove */
    millis_t spent[2]; /* in the rounds before */
} round_t;

typedef struct {
    const ghost_t *ghosts[2];
    round_t *rounds;
    size_t round_count, round_capacity;
    millis_t times[2];
    bool is_whole; /* the times are of two finished races, or of two completed laps */
} duel_t;

/* `laps` count from 0, and are both EVERY_LAP to compare whole races. Release the duel whether or
 * not this succeeds. */
bool duel_open(duel_t *duel, const ghost_t *a, const ghost_t *b, const int32_t laps[2],
               fault_t *fault);

/* One drive against its own best lap; or against itself, if it has no two laps of one stage. */
bool duel_open_alone(duel_t *duel, const ghost_t *ghost, int32_t lap, fault_t *fault);

void duel_free(duel_t *duel);

/* The quickest lap that it completed, other than `except`; or EVERY_LAP. */
int32_t duel_best_lap(const ghost_t *ghost, int32_t except);

/* When a side came to a distance within the reach, and the tick at or just after that. */
millis_t duel_time(const duel_t *duel, const round_t *round, size_t side, length_t distance);
ticks_t duel_tick(const duel_t *duel, const round_t *round, size_t side, length_t distance);

/* The time that a side took over a sector, from 0; or NO_TIME. */
millis_t duel_sector_time(const duel_t *duel, const round_t *round, size_t side, int32_t sector);

/* A corner, with the way in and the straight that follows. The stretches of a round cover it. */
typedef struct {
    corner_t corner; /* number 0 where there are none, or the two drove different stages */
    length_t from, to;
    millis_t times[2];
    length_t braking_points[2]; /* or NO_DISTANCE */
    speed_t lowest_speeds[2];
} stretch_t;

/* Moves to the round's next stretch, if there is one. Zero the stretch to begin. */
bool duel_next_stretch(const duel_t *duel, const round_t *round, stretch_t *stretch);

#endif
