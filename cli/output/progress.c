#include "cli/output/progress.h"

#include "lib/clock/pace.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { LINE_WIDTH = 60 };

static const double refresh_s = 0.25;

progress_t progress_start(const char *unit, int64_t total)
{
    const double now_s = clock_seconds();
    return (progress_t){.is_wanted = isatty(STDERR_FILENO),
                        .unit = unit,
                        .total = total,
                        .start_s = now_s,
                        .shown_s = now_s};
}

static void overwrite(const char *line)
{
    fprintf(stderr, "%-*s\r", LINE_WIDTH, line);
    fflush(stderr);
}

void progress_show(progress_t *progress, int64_t done)
{
    if (!progress->is_wanted || done == 0 || clock_seconds() - progress->shown_s < refresh_s)
        return;
    progress->shown_s = clock_seconds();
    progress->is_showing = true;
    char line[128];
    if (progress->total >= done) {
        const int64_t left_s = (int64_t)((progress->shown_s - progress->start_s) *
                                         (double)(progress->total - done) / (double)done);
        snprintf(line, sizeof line, "%" PRId64 " of %" PRId64 " %s, %" PRId64 ":%02" PRId64 " left",
                 done, progress->total, progress->unit, left_s / 60, left_s % 60);
    } else {
        snprintf(line, sizeof line, "%" PRId64 " %s", done, progress->unit);
    }
    overwrite(line);
}

void progress_clear(progress_t *progress)
{
    if (progress->is_showing)
        overwrite("");
    progress->is_showing = false;
}

static void update(void *context, int64_t done, int64_t total)
{
    progress_t *progress = context;
    progress->total = total;
    if (done == PROGRESS_ENDED)
        progress_clear(progress);
    else if (done == 0)
        progress->start_s = progress->shown_s = clock_seconds();
    else
        progress_show(progress, done);
}

progress_listener_t progress_listener(progress_t *progress)
{
    return (progress_listener_t){progress->is_wanted ? update : NULL, progress};
}
