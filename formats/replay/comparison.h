/* Finds where two replays part. Columns are matched by name. */
#ifndef FORMATS_REPLAY_COMPARISON_H
#define FORMATS_REPLAY_COMPARISON_H

#include "formats/replay/replay.h"

enum { NO_TICK = -1 };

typedef struct {
    column_t column;
    int64_t a, b;
} mismatch_t;

typedef struct {
    int64_t tick; /* the first at which any of these columns differ, or NO_TICK */
    mismatch_t *mismatches;
    size_t count, capacity;
} parting_t;

typedef struct {
    parting_t setup, inputs, state; /* the setup's tick is 0 if its numbers differ */
    bool tracks_differ;
    int64_t ticks[2];
} comparison_t;

/* Reads both replays to their ends, or as far as they are sound. */
void comparison_run(comparison_t *comparison, replay_t *replays[2], fault_t faults[2]);

void comparison_free(comparison_t *comparison);

#endif
