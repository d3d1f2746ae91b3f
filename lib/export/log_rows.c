/* A log's channels as CSV or JSON Lines, with its laps in columns that give the same laps again. */
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/loggers/lap_columns.h"
#include "formats/series/log_columns.h"
#include "formats/series/series_times.h"
#include "formats/telemetry/row_writer.h"
#include "lib/export/writers.h"
#include "lib/playback/end_times.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    const outing_t *outing;
    table_t table;
    int lap_columns[LAP_COLUMN_COUNT]; /* or -1 */
    int64_t *row;
    size_t laps_begun;
    double last_lap_s;
} log_rows_t;

static bool has_laps(const outing_t *outing)
{
    return outing->lap_origin != LAPS_NOT_FOUND && outing->lap_count != 0;
}

/* A log that was itself exported has them already. */
static void add_lap_columns(log_rows_t *rows)
{
    const outing_t *outing = rows->outing;
    const size_t count = !has_laps(outing) ? 0
                         : outing->is_race ? LAP_COLUMN_COUNT
                                           : LAP_COLUMN_RACE_TIME;
    for (lap_column_t kind = 0; kind < LAP_COLUMN_COUNT; kind++) {
        const int32_t channel = lap_columns_find(outing->log, kind);
        rows->lap_columns[kind] = channel != NO_CHANNEL ? 1 + channel : -1;
        if (channel != NO_CHANNEL) {
            rows->table.columns[1 + channel].type = COLUMN_REAL;
        } else if (kind < count) {
            column_t column = {.type = COLUMN_REAL, .numerator = 1, .denominator = 1};
            const bool is_taken = table_find(&rows->table, lap_column_names[kind]) >= 0;
            snprintf(column.name, sizeof column.name, "%s%s", is_taken ? LAP_COLUMN_PREFIX : "",
                     lap_column_names[kind]);
            column.unit[0] = kind != LAP_COLUMN_NUMBER ? 's' : '\0';
            rows->lap_columns[kind] = (int)rows->table.count;
            table_add_uniquely(&rows->table, &column);
        }
    }
}

static double to_microseconds(double time_s)
{
    return round(time_s * 1e6) / 1e6;
}

/* What follows a whole lap counts as the next, so that its end shows. Times must not go back. */
static void find_lap_values(double values[LAP_COLUMN_COUNT], log_rows_t *rows, double time_s)
{
    const outing_t *outing = rows->outing;
    const lap_t *laps = outing->laps;
    for (; rows->laps_begun < outing->lap_count && laps[rows->laps_begun].start_s <= time_s;
         rows->laps_begun++) {
        if (rows->laps_begun != 0 && laps[rows->laps_begun - 1].kind == LAP_WHOLE)
            rows->last_lap_s = laps[rows->laps_begun - 1].time_ms / 1000.0;
    }
    const lap_t *lap = &laps[rows->laps_begun - (rows->laps_begun != 0)];
    const bool is_before = rows->laps_begun == 0;
    const bool is_after = lap->kind == LAP_WHOLE && time_s >= lap->end_s;
    const double race_end_s = outing->has_finished ? laps[outing->lap_count - 1].end_s : INFINITY;
    values[LAP_COLUMN_NUMBER] =
        lap->number + is_after - (is_before && lap->kind != LAP_OUT && !outing->is_race);
    values[LAP_COLUMN_TIME] =
        is_before || lap->kind == LAP_OUT
            ? NAN
            : to_microseconds(time_s - (is_after ? lap->end_s : lap->start_s));
    values[LAP_COLUMN_LAST_TIME] = is_after ? lap->time_ms / 1000.0 : rows->last_lap_s;
    values[LAP_COLUMN_RACE_TIME] =
        outing->is_race ? to_microseconds(fmax(fmin(time_s, race_end_s) - laps[0].start_s, 0))
                        : NAN;
}

static void write_row(row_writer_t *writer, log_rows_t *rows, const channel_log_t *log)
{
    double values[LAP_COLUMN_COUNT] = {NAN, NAN, NAN, NAN};
    log_columns_fill(rows->row, &rows->table, log);
    if (has_laps(rows->outing))
        find_lap_values(values, rows, log->time_s);
    for (size_t i = 0; i < LAP_COLUMN_COUNT; i++) {
        if (rows->lap_columns[i] >= 0)
            log_cell_set(&rows->table.columns[rows->lap_columns[i]], rows->row, values[i]);
    }
    row_writer_add(writer, rows->row);
}

/* Only a row at the line can show a lap's end, where the others stop short of it. */
static void write_closing_row(row_writer_t *writer, log_rows_t *rows, channel_log_t *log,
                              double end_s)
{
    log->time_s = ceil(end_s * 1e6) / 1e6;
    for (size_t i = 0; i < log->channel_count; i++)
        log->values[i] = NAN;
    write_row(writer, rows, log);
}

/* Rows are numbered from 0, and those numbers are a log's ticks. */
static void write_rows(output_t *output, log_rows_t *rows, row_format_t format,
                       const clip_range_t *range, fault_t *fault)
{
    channel_log_t *log = rows->outing->log;
    row_writer_t writer = row_writer_begin(output->file, format, &rows->table);
    row_writer_add_units(&writer);
    int64_t count = 0;
    int64_t written = 0;
    channel_log_rewind(log, NULL);
    for (; output_check(output, fault) && channel_log_next(log, fault); count++) {
        if (clip_range_holds(range, count) &&
            time_is_between(log->time_s, range->from_s, range->to_s)) {
            write_row(&writer, rows, log);
            written++;
        }
    }
    const outing_t *outing = rows->outing;
    const lap_t *last = outing->lap_count != 0 ? &outing->laps[outing->lap_count - 1] : NULL;
    const bool stops_short = last != NULL && last->kind == LAP_WHOLE && last->end_s > log->time_s;
    if (written != 0 && range->lap != 0)
        write_closing_row(&writer, rows, log, range->to_s);
    else if (written == count && stops_short)
        write_closing_row(&writer, rows, log, last->end_s);
    row_writer_free(&writer);
    if (written == 0 && fault_is_benign(fault))
        fault_set(fault, VERDICT_ERROR,
                  "%s: no row is of that range; it ends at %.3f s, which is tick %" PRId64,
                  log->name, log->first_time_s + log->time_s, count - 1);
}

static bool choose_rows(clip_range_t *range, const outing_t *outing, const log_extent_t *extent,
                        fault_t *fault)
{
    clip_range_count_from_first_row(range, outing->log->first_time_s);
    clip_range_count_from_end(range, (file_end_t){extent->row_count - 1, extent->last_s});
    clip_range_keep_to_seconds(range);
    if (range->lap == 0)
        return true;
    const lap_t *lap = outing_find_lap(outing, range->lap, fault);
    if (lap != NULL) {
        range->from_s = lap->start_s;
        range->to_s = lap->end_s;
    }
    return lap != NULL;
}

static void export_outing(const export_job_t *job, const outing_t *outing, fault_t *fault)
{
    log_rows_t rows = {outing, .last_lap_s = NAN};
    clip_range_t range = job->settings->range;
    log_extent_t extent;
    output_t output;
    if (log_columns_add(&rows.table, &extent, outing->log, fault) &&
        choose_rows(&range, outing, &extent, fault) &&
        export_job_open_output(&output, job, fault)) {
        add_lap_columns(&rows);
        rows.row = memory_zeroed(rows.table.width, sizeof *rows.row);
        write_rows(&output, &rows, export_row_format(job->settings), &range, fault);
        output_close(&output, fault_is_benign(fault), fault);
    }
    memory_free(rows.row);
    table_free(&rows.table);
}

/* A table's own column of laps, and our best lap in it, are taken as they stand. */
static bool needs_laps_found(const series_t *series, const export_settings_t *settings)
{
    const int32_t lap = settings->range.lap;
    return series_is_foreign(series) && settings->float_rule_count == 0 &&
           (series_is_of_logger(series) || lap == BEST_LAP ||
            (lap != 0 && table_find(&series->table, "lap") < 0));
}

series_t *export_log_rows(const export_job_t *job, clip_range_t *range, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    const lap_settings_t laps = lap_settings_for_car(&settings->laps, range->car);
    log_source_t source = {0};
    bool is_open = false;
    if (lap_settings_suit_race(&laps, "", &(fault_t){0})) {
        const series_request_t request = {.choices = &laps.choices, .will_rewind = true};
        series_t *series =
            series_adopt(input_open(job->input, fault), input_name(job->input), &request, fault);
        if (series != NULL && !series_is_of_logger(series) &&
            !clip_range_resolve(range, &job->input, 1, fault)) {
            series_close(series);
            return NULL;
        }
        if (series == NULL || !needs_laps_found(series, settings))
            return series;
        is_open = log_source_adopt_series(&source, series, &laps.choices, fault);
    } else if (settings->float_rule_count != 0) {
        fault_set(fault, VERDICT_ERROR,
                  "%s: --float and --double cannot be used with --column, --line or --ignore-marks",
                  input_name(job->input));
    } else {
        is_open = log_source_open(&source, job->input, &laps.choices, fault);
    }
    outing_set_t set = {0};
    if (is_open && outing_set_adopt(&set, &source, &laps, fault))
        export_outing(job, set.outings[0], fault);
    outing_set_free(&set);
    log_source_close(&source);
    return NULL;
}
