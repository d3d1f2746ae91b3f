#include "lib/playback/end_times.h"

#include "formats/io/input.h"
#include "formats/series/series_times.h"
#include "lib/playback/best_lap.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

static bool can_read_twice(const char *path, const char *need, fault_t *fault)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)))
        return FAIL(fault, "%s: %s needs a file, and not a pipe", input_name(path), need);
    return true;
}

static bool find_end(file_end_t *end, const char *path, const clip_range_t *range, fault_t *fault)
{
    if (!can_read_twice(path, "a time from the end", fault))
        return false;
    /* Damage is reported by whoever reads the file next. */
    fault_t reading = {0};
    series_t *series = series_open(path, &reading);
    if (series == NULL)
        return FAIL_WITH(fault, &reading);
    series_clock_t clock;
    const bool has_times = range->bound_in_seconds != NULL &&
                           clip_range_find_clock(range, series, &clock, &(fault_t){0});
    *end = (file_end_t){
        series->replay != NULL ? reader_peek_last_tick(&series->replay->reader) : -1, NAN};
    if (end->tick < 0) {
        end->tick = series->tick;
        do {
            end->tick = series->tick > end->tick ? series->tick : end->tick;
            end->time_s = has_times ? fmax(end->time_s, series_time_s(series, &clock)) : NAN;
        } while (series_next(series, &reading));
    }
    series_close(series);
    return true;
}

/* The greatest tick of any file of rows, as far as it can be read. It has to be read again later,
 * so a pipe is refused. */
static bool file_last_tick(int64_t *last_tick, const char *path, fault_t *fault)
{
    file_end_t end = {0};
    const bool is_found = find_end(&end, path, &(clip_range_t){0}, fault);
    *last_tick = end.tick;
    return is_found;
}

bool race_time_resolve(int64_t *tick, race_time_t time, const char *path, fault_t *fault)
{
    int64_t last_tick = 0;
    if (time.is_before_end && !file_last_tick(&last_tick, path, fault))
        return false;
    *tick = race_time_tick(time, last_tick);
    return true;
}

void clip_range_count_from_start(clip_range_t *range, int64_t last_tick)
{
    range->from = race_time_tick((race_time_t){range->from, range->is_from_before_end}, last_tick);
    range->to = range->is_one_tick
                    ? range->from + 1
                    : race_time_tick((race_time_t){range->to, range->is_to_before_end}, last_tick);
    range->was_before_end |= range->is_from_before_end || range->is_to_before_end;
    range->is_from_before_end = range->is_to_before_end = false;
}

void clip_range_count_from_end(clip_range_t *range, file_end_t end)
{
    range->from_s = range->is_from_before_end ? end.time_s - range->from_s : range->from_s;
    range->to_s = range->is_to_before_end ? end.time_s - range->to_s : range->to_s;
    clip_range_count_from_start(range, end.tick);
}

bool clip_range_resolve(clip_range_t *range, const char *const paths[], size_t count,
                        fault_t *fault)
{
    if (range->lap == BEST_LAP)
        return can_read_twice(paths[0], "the best lap", fault) &&
               file_best_lap(&range->lap, paths[0], range->car, fault);
    if (!range->is_from_before_end && !range->is_to_before_end)
        return true;
    file_end_t end = {INT64_MAX, NAN};
    const char *shortest = paths[0];
    for (size_t i = 0; i < count; i++) {
        file_end_t own;
        if (!find_end(&own, paths[i], range, fault))
            return false;
        shortest = own.tick < end.tick ? paths[i] : shortest;
        end = (file_end_t){own.tick < end.tick ? own.tick : end.tick, fmin(own.time_s, end.time_s)};
    }
    clip_range_count_from_end(range, end);
    return !range->has_to || range->from < range->to || !isnan(end.time_s) ||
           FAIL(fault,
                "%s: ends at tick %" PRId64 ", so --to is tick %" PRId64
                ", which is not after tick %" PRId64,
                shortest, end.tick, range->to, range->from);
}
