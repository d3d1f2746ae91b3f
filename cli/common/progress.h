/* A line of progress on standard error, if that is a terminal. */
#ifndef CLI_COMMON_PROGRESS_H
#define CLI_COMMON_PROGRESS_H

#include "lib/clock/pace.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    bool is_wanted, is_showing;
    const char *unit;
    int64_t total; /* 0 or less if it is not known */
    double start_s, shown_s;
    int64_t done;
    struct progress *whole; /* of which it is a part, or NULL */
} progress_t;

progress_t progress_start(const char *unit, int64_t total);
void progress_show(progress_t *progress, int64_t done);
void progress_clear(progress_t *progress);

/* Makes its work count toward a whole, unless that is NULL. Parts may be on several threads. */
void progress_join(progress_t *part, progress_t *whole);

/* For work that turns out not to be needed, and so must not sway the time left. */
void progress_leave_out(progress_t *whole, int64_t amount);

#endif
