/* What a race came to, gathered tick by tick. */
#ifndef FORMATS_REPLAY_SUMMARY_H
#define FORMATS_REPLAY_SUMMARY_H

#include "engine/state/state.h"
#include "formats/io/bytes.h"
#include "formats/replay/lap_tally.h"

/* In place of a lap's number. */
enum { BEST_LAP = -2 };

typedef struct {
    millis_t *times;
    size_t count, capacity;
} lap_times_t;

/* Zero it to begin. */
typedef struct {
    int64_t ticks;
    uint64_t state_hash;
    timing_t timings[MAX_CARS];
    lap_times_t laps[MAX_CARS];
    lap_tally_t tallies[MAX_CARS];
} summary_t;

/* Takes in the next state, which is also given as its values in a row. */
void summary_add(summary_t *summary, const setup_t *setup, const state_t *state,
                 const int64_t values[], size_t count);

/* "finished", "timeout" or "stopped". */
const char *summary_result(const summary_t *summary, int32_t car);

/* A car's place among those that finished, from 1; or 0 if it did not. */
int32_t summary_place(const summary_t *summary, int32_t car);

/* The claim that a replay ends with. */
void summary_encode(bytes_t *claim, const summary_t *summary);

/* Replaces one summary with a copy of another. */
void summary_copy(summary_t *summary, const summary_t *other);

void summary_free(summary_t *summary);

#endif
