/* The rows of a logger's CSV, or of any other that has a time: see chicane-telemetry(5). */
#include "formats/io/cell_picker.h"
#include "formats/io/csv_rows.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/loggers/channel_units.h"
#include "formats/loggers/csv_columns.h"
#include "formats/loggers/csv_notes.h"
#include "formats/loggers/row_queue.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* What starts again with each pass over the rows. */
typedef struct {
    log_clock_t clock;
    csv_progress_t progress;
    size_t row_count;
    double time_scale;
    char car[MAX_TEXT_BYTES + 1]; /* whose rows are read */
    bool has_empty_cell;          /* among those that are wanted */
    bool has_ended;
    fault_t ending; /* which waits for the rows in the queue */
} csv_pass_t;

typedef struct {
    line_reader_t lines;
    csv_dialect_t dialect;
    bool has_car;
    int32_t car;
    csv_layout_t layout;
    csv_notes_t notes;
    csv_columns_t columns;

    csv_rows_t rows;
    cell_picker_t picker;
    row_queue_t queue;
    csv_pass_t pass;

    /* What the first whole pass has shown. */
    double longest_step_s;
    bool has_rows_of_many_lines, has_been_read;
} csv_logger_t;

static void rewind_rows(channel_log_t *log)
{
    csv_logger_t *csv = log->reader;
    const csv_columns_t *columns = &csv->columns;
    bool *is_picked = memory_zeroed(columns->count + 1, sizeof *is_picked);
    for (size_t i = 0; i < log->wanted_count; i++)
        is_picked[columns->of_channels[log->wanted[i]]] = true;
    for (size_t key = 0; key < KEY_COUNT; key++) {
        if (columns->keys[key] != NO_COLUMN)
            is_picked[columns->keys[key]] = true;
    }
    cell_picker_set(&csv->picker, is_picked, columns->count);
    memory_free(is_picked);
    csv_rows_close(&csv->rows);
    csv_rows_open(&csv->rows, &csv->lines, csv->layout.separator);
    csv_rows_skip_lines(&csv->rows, csv->layout.header_lines);
    row_queue_free(&csv->queue);
    csv->pass = (csv_pass_t){.clock.drops_late_rows = csv->dialect != CSV_PLAIN};
    log->laps.mark_count = 0;
}

static row_outcome_t refuse_cell(const csv_logger_t *csv, size_t column, const char *problem,
                                 fault_t *fault)
{
    const line_reader_t *lines = &csv->lines;
    if (lines->lacks_line_end && column + 1 == csv->columns.count)
        last_row_is_cut(lines, fault);
    else
        fault_set(fault, VERDICT_ERROR, "%s:%zu: '%.80s' in column %zu (%s) %s", lines->name,
                  lines->number, csv->picker.cells[column], column + 1,
                  csv->columns.list[column].heading.name, problem);
    return ROW_REFUSED;
}

static row_outcome_t split_in_full(csv_logger_t *csv, fault_t *fault)
{
    csv_rows_t *rows = &csv->rows;
    const size_t width = csv->columns.count;
    const bool is_last = csv->lines.lacks_line_end;
    const bool is_split = csv_rows_split_line(rows, is_last ? &(fault_t){0} : fault);
    if (is_split && rows->cell_count == 0)
        return ROW_PASSED_OVER;
    if (is_last && (!is_split || rows->cell_count < width))
        last_row_is_cut(&csv->lines, fault);
    if (!is_split || (is_last && rows->cell_count < width))
        return ROW_REFUSED;
    for (size_t i = width; i < rows->cell_count; i++) {
        if (*rows->cells[i] != '\0') {
            fault_set(fault, VERDICT_ERROR, "%s:%zu: '%.80s' is in cell %zu, which has no heading",
                      csv->lines.name, rows->line, rows->cells[i], i + 1);
            return ROW_REFUSED;
        }
    }
    csv->has_rows_of_many_lines |= rows->line != rows->first_line;
    cell_picker_take(&csv->picker, rows->cells, rows->cell_count);
    return ROW_TAKEN;
}

static row_outcome_t read_comment(csv_logger_t *csv, lap_marks_t *laps, fault_t *fault)
{
    /* A lap time that has lost any of its three decimals would read as another. */
    char *line = csv->lines.line;
    const char *point = strrchr(line, '.');
    if (csv->lines.lacks_line_end && strchr(line, ':') != NULL &&
        (point == NULL || strlen(point) <= 3)) {
        last_row_is_cut(&csv->lines, fault);
        return ROW_REFUSED;
    }
    csv_notes_mark_comment(&csv->pass.progress, laps, &csv->pass.clock, line);
    return ROW_PASSED_OVER;
}

static row_outcome_t split_line(csv_logger_t *csv, lap_marks_t *laps, fault_t *fault)
{
    char *line = csv->lines.line;
    if (csv->dialect == CSV_TRACKADDICT && line[*line == '"'] == '#')
        return read_comment(csv, laps, fault);
    if (csv_rows_is_at_comment(&csv->rows))
        return ROW_PASSED_OVER;
    return cell_picker_cut(&csv->picker, line, csv->lines.size, csv->layout.separator,
                           csv->columns.usual_cell_count)
               ? ROW_TAKEN
               : split_in_full(csv, fault);
}

/* NaN if there is no such column, or no number in it. */
static double key_value(const csv_logger_t *csv, csv_key_t key)
{
    const size_t column = csv->columns.keys[key];
    double value = NAN;
    if (column != NO_COLUMN)
        csv_column_parse(&csv->columns.list[column], csv->picker.cells[column], &value);
    return value;
}

static bool is_of_the_car(csv_logger_t *csv)
{
    const size_t column = csv->columns.keys[KEY_CAR];
    if (column == NO_COLUMN)
        return true;
    if (csv->has_car)
        return key_value(csv, KEY_CAR) == csv->car;
    char *car = csv->pass.car;
    if (csv->pass.row_count == 0)
        snprintf(car, sizeof csv->pass.car, "%s", csv->picker.cells[column]);
    return strncmp(car, csv->picker.cells[column], MAX_TEXT_BYTES) == 0;
}

/* Files joined end to end repeat their header. */
static bool repeats_header(const csv_logger_t *csv, const char *time)
{
    const log_channel_t *heading = &csv->columns.list[csv->columns.keys[KEY_TIME]].heading;
    return *time != '\0' && (strcmp(time, heading->unit) == 0 ||
                             (*heading->name != '\0' &&
                              strcmp(channel_heading_split(time).name, heading->name) == 0));
}

static row_outcome_t read_time(csv_logger_t *csv, double *time_s, fault_t *fault)
{
    csv_pass_t *pass = &csv->pass;
    const size_t column = csv->columns.keys[KEY_TIME];
    if (column == NO_COLUMN) {
        *time_s = csv->notes.start_s + (double)pass->row_count / csv->notes.rate_hz;
        return ROW_TAKEN;
    }
    const char *cell = csv->picker.cells[column];
    const char *problem = csv_column_parse(&csv->columns.list[column], cell, time_s);
    if (isnan(*time_s) && repeats_header(csv, cell))
        return ROW_PASSED_OVER;
    if (isnan(*time_s))
        return refuse_cell(csv, column,
                           problem != NULL && csv_cell_is_value(cell)
                               ? problem
                               : "is not a time: a number, h:mm:ss.s or a date of ISO 8601",
                           fault);
    if (pass->row_count == 0)
        pass->time_scale = log_time_scale(csv->columns.time_scale, *time_s);
    const char *colon = strchr(cell, ':');
    pass->clock.is_time_of_day = log_time_is_of_day(cell);
    *time_s *= colon != NULL ? 1 : pass->time_scale;
    return ROW_TAKEN;
}

static row_outcome_t read_values(csv_logger_t *csv, channel_log_t *log, fault_t *fault)
{
    const bool is_gps_stale = key_value(csv, KEY_GPS_UPDATE) == 0;
    const bool is_obd_stale = key_value(csv, KEY_OBD_UPDATE) == 0;
    for (size_t i = 0; i < log->wanted_count; i++) {
        const int32_t channel = log->wanted[i];
        const size_t index = csv->columns.of_channels[channel];
        const csv_column_t *column = &csv->columns.list[index];
        const bool is_stale =
            (is_gps_stale && column->is_from_gps) || (is_obd_stale && column->is_from_obd);
        const char *cell = is_stale ? "" : csv->picker.cells[index];
        const char *problem = csv_column_parse(column, cell, &log->values[channel]);
        csv->pass.has_empty_cell |= isnan(log->values[channel]);
        /* A column that began empty may be one of notes. */
        if (problem != NULL && (column->number_count != 0 || channel_log_has_role(log, channel)))
            return refuse_cell(csv, index, problem, fault);
    }
    return ROW_TAKEN;
}

/* Such a time is a race's own, and need not begin at 0. */
static bool has_time_beside_ticks(const csv_columns_t *columns)
{
    const size_t time = columns->keys[KEY_TIME];
    return columns->keys[KEY_TICK] != NO_COLUMN && time != NO_COLUMN &&
           text_names_match(columns->list[time].heading.name, "time_s");
}

static row_outcome_t step_clock(csv_logger_t *csv, channel_log_t *log, double time_s,
                                fault_t *fault)
{
    csv_pass_t *pass = &csv->pass;
    const double before_s = pass->clock.time_s;
    if (pass->row_count++ == 0) {
        csv_notes_mark_beacons(&csv->notes, &log->laps, time_s);
        log->first_time_s = has_time_beside_ticks(&csv->columns) ? time_s : 0;
    }
    if (csv->notes.is_from_aim)
        csv_notes_follow_restart(&csv->notes, &log->laps, &pass->clock, time_s);
    const row_outcome_t outcome =
        log_clock_step(&pass->clock, log, time_s, csv->lines.number, fault);
    if (outcome == ROW_TAKEN && csv->dialect == CSV_RACECHRONO)
        csv_notes_mark_lap(&pass->progress, &log->laps, pass->clock.time_s, key_value(csv, KEY_LAP),
                           key_value(csv, KEY_FRAGMENT));
    if (pass->row_count > 1 && !csv->has_been_read)
        csv->longest_step_s = fmax(csv->longest_step_s, pass->clock.time_s - before_s);
    log->time_s = pass->clock.time_s;
    return outcome;
}

static row_outcome_t read_line(csv_logger_t *csv, channel_log_t *log, fault_t *fault)
{
    double time_s = 0;
    row_outcome_t outcome = split_line(csv, &log->laps, fault);
    if (outcome == ROW_TAKEN)
        outcome = is_of_the_car(csv) ? read_time(csv, &time_s, fault) : ROW_PASSED_OVER;
    if (outcome == ROW_TAKEN)
        outcome = read_values(csv, log, fault);
    return outcome == ROW_TAKEN ? step_clock(csv, log, time_s, fault) : outcome;
}

static void check_end(const csv_logger_t *csv, fault_t *fault)
{
    enum { MANY_ROWS = 100 };
    const csv_pass_t *pass = &csv->pass;
    if (pass->row_count == 0 && csv->has_car && csv->columns.keys[KEY_CAR] != NO_COLUMN)
        fault_set(fault, VERDICT_ERROR, "%s: has no rows of car %" PRId32, csv->lines.name,
                  csv->car);
    if (pass->row_count >= MANY_ROWS && pass->clock.time_s == 0)
        fault_set(fault, VERDICT_ERROR,
                  "%s: all of its rows have the same time; has a spreadsheet rounded it?",
                  csv->lines.name);
}

/* Cutting a wide row into numbers costs far more than finding its end. Where each row has every
 * channel, the longest step between rows shows how many lines are surely not needed. */
static size_t count_needless_lines(const csv_logger_t *csv, const channel_log_t *log)
{
    enum { ROWS_TO_JUDGE_BY = 1000 };
    const csv_pass_t *pass = &csv->pass;
    if (!(log->needed_from_s > pass->clock.time_s) || !csv->has_been_read ||
        csv->has_rows_of_many_lines || csv->notes.is_from_aim || pass->has_empty_cell ||
        pass->row_count < ROWS_TO_JUDGE_BY || csv->columns.keys[KEY_TIME] == NO_COLUMN ||
        csv->columns.keys[KEY_GPS_DELAY] != NO_COLUMN)
        return 0;
    const double steps = (log->needed_from_s - pass->clock.time_s) / csv->longest_step_s;
    return steps > 1 && steps < INT32_MAX ? (size_t)steps - 1 : 0;
}

static bool advance(channel_log_t *log, fault_t *fault)
{
    csv_logger_t *csv = log->reader;
    for (size_t left = count_needless_lines(csv, log); left != 0; left--) {
        if (!line_reader_next(&csv->lines, fault))
            return false;
    }
    while (line_reader_next(&csv->lines, fault)) {
        const row_outcome_t outcome = read_line(csv, log, fault);
        if (outcome != ROW_PASSED_OVER)
            return outcome == ROW_TAKEN;
    }
    check_end(csv, fault);
    csv->has_been_read = true;
    return false;
}

/* A fix that is older than its row becomes a row of its own. */
static void queue_row(csv_logger_t *csv, const channel_log_t *log)
{
    const double delay_s = key_value(csv, KEY_GPS_DELAY);
    const bool is_late = delay_s > 0 && key_value(csv, KEY_GPS_UPDATE) != 0;
    for (int is_fix = is_late; is_fix >= 0; is_fix--) {
        const double time_s = log->time_s - (is_fix ? fmin(delay_s, MAX_DELAY_S) : 0);
        double *values = row_queue_add(&csv->queue, log, time_s);
        for (size_t i = 0; i < log->wanted_count; i++) {
            const int32_t channel = log->wanted[i];
            if (!is_late ||
                csv->columns.list[csv->columns.of_channels[channel]].is_from_gps == is_fix)
                values[i] = log->values[channel];
        }
    }
}

static bool advance_with_delays(channel_log_t *log, fault_t *fault)
{
    csv_logger_t *csv = log->reader;
    csv_pass_t *pass = &csv->pass;
    while (!pass->has_ended && !row_queue_is_ready(&csv->queue, log)) {
        pass->has_ended = !advance(log, &pass->ending);
        if (!pass->has_ended)
            queue_row(csv, log);
    }
    return row_queue_take(&csv->queue, log) ||
           (pass->ending.verdict != VERDICT_OK && FAIL_WITH(fault, &pass->ending));
}

static void release(channel_log_t *log)
{
    csv_logger_t *csv = log->reader;
    row_queue_free(&csv->queue);
    cell_picker_free(&csv->picker);
    csv_rows_close(&csv->rows);
    csv_columns_free(&csv->columns);
    csv_notes_free(&csv->notes);
    line_reader_close(&csv->lines);
}

bool csv_logger_open(channel_log_t *log, line_reader_t *lines, csv_dialect_t dialect,
                     const log_choices_t *choices, fault_t *fault)
{
    csv_logger_t *csv = log->reader = memory_zeroed(1, sizeof *csv);
    csv->lines = *lines;
    csv->dialect = dialect;
    csv->has_car = choices->has_car;
    csv->car = choices->car;
    log->rewind = rewind_rows;
    log->release = release;
    if (!csv_layout_find(&csv->layout, &csv->lines, dialect, choices->time_column, fault) ||
        !csv_notes_read(&csv->notes, log, &csv->lines, dialect, &csv->layout, fault) ||
        !csv_columns_read(&csv->columns, log, &csv->lines, &csv->layout, csv->notes.rate_hz,
                          choices, fault))
        return false;
    const size_t *keys = csv->columns.keys;
    log->advance = keys[KEY_GPS_DELAY] != NO_COLUMN ? advance_with_delays : advance;
    return keys[KEY_CAR] != NO_COLUMN || channel_log_check_car(log, choices, fault);
}
