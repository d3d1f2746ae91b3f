#include "formats/series/series_times.h"

#include "formats/io/number.h"
#include "formats/io/user_text.h"
#include "formats/loggers/channel_roles.h"
#include "formats/loggers/log_clock.h"
#include "formats/series/series_log.h"

double series_number(const series_t *series, const column_t *column)
{
    double value = cell_measure(column, series->row);
    if (column->type != COLUMN_TEXT || !isnan(value))
        return isfinite(value) ? value : NAN;
    const cell_text_t cell = cell_text(column, series->row);
    const bool is_read = log_time_read_duration(cell.text, &value) ||
                         log_time_read_date(cell.text, &value) ||
                         text_to_number(cell.text, POINT_IS_DECIMAL, &value) == NULL;
    return is_read && isfinite(value) ? value : NAN;
}

bool series_find_clock(const series_t *series, const log_choices_t *choices, series_clock_t *clock,
                       fault_t *fault)
{
    *clock = (series_clock_t){.scale = 1};
    if (series_is_of_logger(series))
        return log_choices_suit_one_drive(&(log_choices_t){.time_column = choices->time_column},
                                          series->name, fault);
    const table_t *table = &series->table;
    channel_log_t *names = channel_log_create(series->name, "");
    role_source_t time = {0};
    bool ok = true;
    for (const column_t *at = table->columns; ok && at < table->columns + table->count; at++)
        ok = channel_log_add_channel(names, at->name, at->unit, 0, fault);
    ok = ok && channel_roles_find_time(names, choices, &time, fault);
    channel_log_close(names);
    if (!ok)
        return false;
    const column_t *column = &table->columns[time.channel];
    const double first = series_number(series, column);
    const double scale = column_is_text(column) && isnan(cell_measure(column, series->row))
                             ? 1
                             : log_time_scale(time.scale, first);
    const bool is_of_day = log_time_is_of_day(cell_text(column, series->row).text);
    const bool is_race_time = series->tick_column >= 0 && text_names_match(column->name, "time_s");
    *clock = (series_clock_t){time.channel, is_race_time ? 0 : first, scale, is_of_day};
    return !isnan(first) ||
           FAIL(fault, "%s: %s is not a time", series_place(series).text, column->name);
}

double series_time_s(const series_t *series, const series_clock_t *clock)
{
    const double time_s =
        (series_number(series, &series->table.columns[clock->column]) - clock->zero) * clock->scale;
    /* Past midnight. */
    return time_s + (clock->is_of_day && time_s < -MAX_LATENESS_S ? SECONDS_PER_DAY : 0);
}

bool series_is_in_window(const series_t *series)
{
    const time_window_t *window = &series->window;
    return time_is_between(series_time_s(series, &window->clock), window->from_s, window->to_s);
}

bool series_keep_times(series_t *series, const series_clock_t *clock, double from_s, double to_s,
                       fault_t *fault)
{
    const double first_s = series_time_s(series, clock);
    double last_s = first_s;
    series->window = (time_window_t){false, *clock, from_s, to_s, 0};
    while (!series_is_in_window(series) && series_next(series, fault))
        last_s = fmax(last_s, series_time_s(series, clock));
    series->window.is_set = true;
    series->window.first_row = series->row_count - 1;
    series->tick = series->tick_column < 0 ? 0 : series->tick;
    return !series->has_ended ||
           (fault_is_benign(fault) &&
            FAIL(fault, "%s: no row is of that range; its times are from %.3f s to %.3f s",
                 series->name, first_s, last_s));
}
