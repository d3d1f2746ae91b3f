/* The times of another engine's rows, or a logger's, in seconds. */
#ifndef FORMATS_SERIES_SERIES_TIMES_H
#define FORMATS_SERIES_SERIES_TIMES_H

#include "formats/series/series.h"

#include <math.h>

/* A number, or text such as 1:02.5 or a date, in seconds; otherwise NaN. */
double series_number(const series_t *series, const column_t *column);

/* The series must be at its first row. Times count from that, but a time_s beside ticks is a race's
 * own, and stands. Fails if no column is known to be the time. */
bool series_find_clock(const series_t *series, const log_choices_t *choices, series_clock_t *clock,
                       fault_t *fault);

/* Of the current row; NaN if it has none. */
double series_time_s(const series_t *series, const series_clock_t *clock);

/* From now on, passes over rows before `from_s`, and those at `to_s` or later. It moves to the
 * first that is left, and fails if there is none. Rows that have no ticks of their own count from
 * it. */
bool series_keep_times(series_t *series, const series_clock_t *clock, double from_s, double to_s,
                       fault_t *fault);

/* `to_s` is exclusive, and a bound may be NaN for none. Times that differ only by rounding are the
 * same. */
static inline bool time_is_between(double time_s, double from_s, double to_s)
{
    const double nudged_s = time_s + 5e-7;
    return !isnan(time_s) && !(nudged_s < from_s) && !(nudged_s >= to_s);
}

bool series_is_in_window(const series_t *series);

#endif
