#include "cli/common/progress.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { LINE_WIDTH = 60 };

static const double refresh_s = 0.25;
static pthread_mutex_t lock_of_wholes = PTHREAD_MUTEX_INITIALIZER;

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

static void show(progress_t *progress, int64_t done)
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

void progress_show(progress_t *progress, int64_t done)
{
    if (progress->whole == NULL) {
        show(progress, done);
        return;
    }
    pthread_mutex_lock(&lock_of_wholes);
    show(progress->whole, progress->whole->done += done - progress->done);
    pthread_mutex_unlock(&lock_of_wholes);
    progress->done = done;
}

void progress_join(progress_t *part, progress_t *whole)
{
    part->whole = whole;
}

void progress_leave_out(progress_t *whole, int64_t amount)
{
    pthread_mutex_lock(&lock_of_wholes);
    whole->total -= amount;
    pthread_mutex_unlock(&lock_of_wholes);
}

void progress_clear(progress_t *progress)
{
    if (progress->is_showing)
        overwrite("");
    progress->is_showing = false;
}
