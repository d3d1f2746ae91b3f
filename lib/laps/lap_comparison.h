/* Two drives compared by place on the road, lap against lap. Every difference is B's time less A's,
 * in whole milliseconds, so the parts add up to the whole exactly. */
#ifndef LIB_LAPS_LAP_COMPARISON_H
#define LIB_LAPS_LAP_COMPARISON_H

#include "lib/ghosts/ghost.h"
#include "lib/laps/corners.h"

enum { EVERY_LAP = -1, NO_DISTANCE = INT32_MIN };

/* One lap of each. Distances are those of B's stage. */
typedef struct {
    const ghost_t *ghosts[2];
    int32_t laps[2]; /* from 0 */
    int32_t stages[2];
    length_t length;
    length_t common_length;  /* how much of it both drove */
    millis_t time_before[2]; /* in the earlier pairs */
} lap_pair_t;

typedef struct {
    const ghost_t *ghosts[2];
    lap_pair_t *pairs;
    size_t pair_count, pair_capacity;
    millis_t times[2];
    bool is_whole; /* the times are of two finished races, or of two completed laps */
} lap_comparison_t;

/* `laps` count from 0, and are both EVERY_LAP to compare whole races. Free the comparison whether
 * or not this succeeds. */
bool lap_comparison_open(lap_comparison_t *comparison, const ghost_t *a, const ghost_t *b,
                         const int32_t laps[2], fault_t *fault);

/* One drive against its own best lap; or against itself, if it has no two laps of one stage. */
bool lap_comparison_open_single(lap_comparison_t *comparison, const ghost_t *ghost, int32_t lap,
                                fault_t *fault);

void lap_comparison_free(lap_comparison_t *comparison);

/* The quickest lap that it completed, other than `except`; or EVERY_LAP. */
int32_t ghost_best_lap(const ghost_t *ghost, int32_t except);

/* When a side came to a distance within the common length, and the tick at or just after that. */
millis_t lap_pair_time(const lap_pair_t *pair, size_t side, length_t distance);
ticks_t lap_pair_tick(const lap_pair_t *pair, size_t side, length_t distance);

/* The time that a side took over the common length. */
static inline millis_t lap_pair_elapsed(const lap_pair_t *pair, size_t side)
{
    return lap_pair_time(pair, side, pair->common_length) - pair->time_before[side];
}

/* The time that a side took over a sector, from 0; or NO_TIME. */
millis_t lap_pair_sector_time(const lap_pair_t *pair, size_t side, int32_t sector);

/* A corner, with the way in and the straight that follows. The sections of a lap pair cover it. */
typedef struct {
    corner_t corner; /* number 0 where there are none, or the two drove different stages */
    length_t from, to;
    millis_t times[2];
    length_t braking_points[2]; /* or NO_DISTANCE */
    speed_t lowest_speeds[2];
} lap_section_t;

/* Moves to the pair's next section, if there is one. Zero the section to begin. */
bool lap_pair_next_section(const lap_pair_t *pair, lap_section_t *section);

#endif
