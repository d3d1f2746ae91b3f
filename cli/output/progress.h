/* A line of progress on standard error, if that is a terminal. */
#ifndef CLI_OUTPUT_PROGRESS_H
#define CLI_OUTPUT_PROGRESS_H

#include "lib/playback/progress_listener.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool is_wanted, is_showing;
    const char *unit;
    int64_t total; /* 0 or less if it is not known */
    double start_s, shown_s;
} progress_t;

progress_t progress_start(const char *unit, int64_t total);
void progress_show(progress_t *progress, int64_t done);
void progress_clear(progress_t *progress);

/* For library calls. The progress must outlive it. */
progress_listener_t progress_listener(progress_t *progress);

#endif
