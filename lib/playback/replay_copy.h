/* Writes a replay from another file: to convert, cut, repair or import it. */
#ifndef LIB_PLAYBACK_REPLAY_COPY_H
#define LIB_PLAYBACK_REPLAY_COPY_H

#include "formats/series/series.h"
#include "lib/playback/progress_listener.h"

typedef struct {
    const char *output_path;
    unsigned output_flags;
    int64_t last_tick;
    bool keeps_damaged; /* writes what comes before damage */
    progress_listener_t progress;

    fault_t reading, writing;
    fault_t warnings[2];   /* of what a logger's reader left out, and found garbled */
    int64_t ticks_written; /* unchanged if nothing is written */
} replay_copy_t;

void replay_copy_race(replay_copy_t *copy, replay_t *replay, bool is_lean);

/* Keeps the form that the series has: full, lean or imported. */
void replay_copy_series(replay_copy_t *copy, series_t *series);

#endif
