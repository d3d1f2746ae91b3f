/* Times that count back from the end of a file. */
#ifndef LIB_PLAYBACK_END_TIMES_H
#define LIB_PLAYBACK_END_TIMES_H

#include "formats/shots/frame_names.h"
#include "lib/playback/clip_reader.h"

/* Each makes its times count from tick 0, and reads the file only if one does not. */
bool race_time_resolve(int64_t *tick, race_time_t time, const char *path, fault_t *fault);

/* Of several files, the first to end counts. It also gives BEST_LAP its number, as file_best_lap
 * does. */
bool clip_range_resolve(clip_range_t *range, const char *const paths[], size_t count,
                        fault_t *fault);

typedef struct {
    int64_t tick;
    double time_s; /* NaN unless it is a log with times */
} file_end_t;

/* The same, given the end. */
void clip_range_count_from_end(clip_range_t *range, file_end_t end);

/* The same, given the last tick. */
void clip_range_count_from_start(clip_range_t *range, int64_t last_tick);

#endif
