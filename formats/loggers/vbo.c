/* The rows of Racelogic's .vbo, which many other loggers write: see chicane-telemetry(5). */
#include "formats/io/cell_picker.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/loggers/log_clock.h"
#include "formats/loggers/vbo_header.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* The columns that every row is judged by. */
typedef enum {
    VBO_TIME,
    VBO_LATITUDE,
    VBO_LONGITUDE,
    VBO_SATELLITES,
    VBO_VELOCITY,
    VBO_KEY_COUNT
} vbo_key_t;

#define ABSENT SIZE_MAX

typedef struct {
    line_reader_t lines;
    vbo_header_t header;
    size_t keys[VBO_KEY_COUNT]; /* each a column, or ABSENT */
    bool is_in_degrees;         /* with east positive */
    bool counts_seconds;        /* and not hhmmss.ss */

    cell_picker_t picker;
    const char **words;
    double key_values[VBO_KEY_COUNT]; /* of the current row, or NaN */
    log_clock_t clock;
    bool has_had_satellites;
    size_t row_size, even_row_count; /* of the last row, and how many running had that */
} vbo_t;

/* Every column but the time is a channel. */
static size_t column_of(const vbo_t *vbo, int32_t channel)
{
    return (size_t)channel + ((size_t)channel >= vbo->keys[VBO_TIME]);
}

static void rewind_rows(channel_log_t *log)
{
    vbo_t *vbo = log->reader;
    vbo->even_row_count = 0;
    bool *is_picked = memory_zeroed(vbo->header.column_count, sizeof *is_picked);
    for (size_t i = 0; i < log->wanted_count; i++)
        is_picked[column_of(vbo, log->wanted[i])] = true;
    for (size_t key = 0; key < VBO_KEY_COUNT; key++) {
        if (vbo->keys[key] != ABSENT)
            is_picked[vbo->keys[key]] = true;
    }
    cell_picker_set(&vbo->picker, is_picked, vbo->header.column_count);
    memory_free(is_picked);
    line_reader_rewind(&vbo->lines);
    while (vbo->lines.number < vbo->header.line_count &&
           line_reader_next(&vbo->lines, &(fault_t){0}))
        continue;
    vbo->clock = (log_clock_t){.is_time_of_day = true, .drops_late_rows = true};
    vbo->has_had_satellites = false;
}

static bool split_in_full(vbo_t *vbo, fault_t *fault)
{
    const size_t width = vbo->header.column_count;
    size_t count = 0;
    char *rest = NULL;
    for (const char *word = strtok_r(vbo->lines.line, " \t", &rest); word != NULL;
         word = strtok_r(NULL, " \t", &rest), count++) {
        if (count < width)
            vbo->words[count] = word;
    }
    if (count < width && vbo->lines.lacks_line_end)
        return last_row_is_cut(&vbo->lines, fault);
    cell_picker_take(&vbo->picker, vbo->words, width);
    return count == width ||
           REFUSE_AT(&vbo->lines, fault, "the row has %zu values, for %zu columns", count, width);
}

static bool read_cell(const vbo_t *vbo, size_t column, double *value, fault_t *fault)
{
    const char *cell = vbo->picker.cells[column];
    if (vbo_read_number(cell, value))
        return true;
    *value = NAN;
    if (strcasecmp(cell + strspn(cell, "+-"), "nan") == 0)
        return true;
    return vbo->lines.lacks_line_end && column + 1 == vbo->header.column_count
               ? last_row_is_cut(&vbo->lines, fault)
               : REFUSE_AT(&vbo->lines, fault, "'%.80s' in column %zu (%s) is not a number", cell,
                           column + 1, vbo->header.columns[column].name);
}

/* Most writers give every row one width, which shows a cut within the last value. */
static bool is_short_last_row(vbo_t *vbo)
{
    enum { ENOUGH_ROWS = 20 };
    const line_reader_t *lines = &vbo->lines;
    const bool is_short =
        lines->lacks_line_end && lines->size < vbo->row_size && vbo->even_row_count >= ENOUGH_ROWS;
    vbo->even_row_count = lines->size == vbo->row_size ? vbo->even_row_count + 1 : 1;
    vbo->row_size = lines->size;
    return is_short;
}

/* Moves to the next row, and reads its keys. */
static bool next_row(vbo_t *vbo, fault_t *fault)
{
    line_reader_t *lines = &vbo->lines;
    do {
        if (!line_reader_next(lines, fault))
            return false;
        while (lines->size != 0 && strchr(" \t\x1A", lines->line[lines->size - 1]) != NULL)
            lines->line[--lines->size] = '\0';
    } while (lines->size == 0);
    if (is_short_last_row(vbo))
        return last_row_is_cut(lines, fault);
    const bool has_single_spaces =
        strchr(lines->line, '\t') == NULL && strstr(lines->line, "  ") == NULL;
    bool ok = (has_single_spaces && cell_picker_cut(&vbo->picker, lines->line, lines->size, ' ',
                                                    vbo->header.column_count)) ||
              split_in_full(vbo, fault);
    for (size_t key = 0; ok && key < VBO_KEY_COUNT; key++) {
        vbo->key_values[key] = NAN;
        ok = vbo->keys[key] == ABSENT ||
             read_cell(vbo, vbo->keys[key], &vbo->key_values[key], fault);
    }
    return ok;
}

/* Some writers give no satellites throughout, so that alone does not mean that the fix is lost. */
static bool has_fix(vbo_t *vbo)
{
    enum {
        FIRST_FLAG = 64,
        FEWEST_SATELLITES = 3
    }; /* the flags are for a brake trigger and DGPS */
    const double *row = vbo->key_values;
    const double satellites = fmod(row[VBO_SATELLITES], FIRST_FLAG);
    vbo->has_had_satellites |= satellites >= FEWEST_SATELLITES;
    if (satellites < FEWEST_SATELLITES && (vbo->has_had_satellites || row[VBO_VELOCITY] == 0))
        return false;
    return row[VBO_LATITUDE] != 0 || row[VBO_LONGITUDE] != 0;
}

static row_outcome_t step_clock(channel_log_t *log, bool is_fixed, fault_t *fault)
{
    vbo_t *vbo = log->reader;
    double time_s = vbo->key_values[VBO_TIME];
    /* With no fix, a logger may have no time either. */
    if (time_s == 0 && !is_fixed)
        return ROW_PASSED_OVER;
    if (vbo->counts_seconds ? !isnan(time_s) : log_time_unpack(time_s, &time_s))
        return log_clock_step(&vbo->clock, log, time_s, vbo->lines.number, fault);
    fault_set(fault, VERDICT_ERROR, "%s:%zu: '%.80s' is not a time of day, as hhmmss.ss", log->name,
              vbo->lines.number, vbo->picker.cells[vbo->keys[VBO_TIME]]);
    return ROW_REFUSED;
}

static geo_point_t position(const vbo_t *vbo)
{
    const double latitude = vbo->key_values[VBO_LATITUDE];
    const double longitude = vbo->key_values[VBO_LONGITUDE];
    return vbo->is_in_degrees ? (geo_point_t){latitude, longitude}
                              : (geo_point_t){latitude / 60, -longitude / 60};
}

static bool advance(channel_log_t *log, fault_t *fault)
{
    vbo_t *vbo = log->reader;
    bool is_fixed = false;
    row_outcome_t outcome = ROW_PASSED_OVER;
    while (outcome == ROW_PASSED_OVER && next_row(vbo, fault)) {
        is_fixed = has_fix(vbo);
        outcome = step_clock(log, is_fixed, fault);
    }
    log->time_s = vbo->clock.time_s;
    bool ok = outcome == ROW_TAKEN;
    for (size_t i = 0; ok && i < log->wanted_count; i++) {
        const size_t column = column_of(vbo, log->wanted[i]);
        double *value = &log->values[log->wanted[i]];
        if (column == vbo->keys[VBO_LATITUDE])
            *value = is_fixed ? position(vbo).latitude_deg : NAN;
        else if (column == vbo->keys[VBO_LONGITUDE])
            *value = is_fixed ? position(vbo).longitude_deg : NAN;
        else if (column == vbo->keys[VBO_VELOCITY] && !is_fixed && vbo->has_had_satellites)
            *value = NAN;
        else
            ok = read_cell(vbo, column, value, fault);
    }
    return ok;
}

/* The first fix tells the unit: as minutes, any degrees would be in the Gulf of Guinea. And a time
 * that is not hhmmss shows itself within a hundred seconds. */
static void survey(channel_log_t *log)
{
    enum { ENOUGH_SECONDS = 150 };
    vbo_t *vbo = log->reader;
    const double *row = vbo->key_values;
    double first_time = NAN;
    size_t bad_times = 0;
    rewind_rows(log);
    while (!(row[VBO_TIME] - first_time > ENOUGH_SECONDS) && next_row(vbo, &(fault_t){0})) {
        double time_s = 0;
        if (isnan(first_time) && has_fix(vbo)) {
            first_time = row[VBO_TIME];
            vbo->is_in_degrees = fabs(row[VBO_LATITUDE]) <= 90 && fabs(row[VBO_LONGITUDE]) <= 180;
            if (isfinite(row[VBO_LATITUDE] + row[VBO_LONGITUDE]))
                vbo_header_place_gates(&vbo->header, position(vbo), &log->laps);
        }
        bad_times += !log_time_unpack(row[VBO_TIME], &time_s);
    }
    vbo->counts_seconds = bad_times > 1;
}

static bool add_channels(channel_log_t *log, fault_t *fault)
{
    static const char *const key_names[VBO_KEY_COUNT][5] = {
        [VBO_TIME] = {"time"},
        [VBO_LATITUDE] = {"lat", "latitude"},
        [VBO_LONGITUDE] = {"long", "lng", "lon", "longitude"},
        [VBO_SATELLITES] = {"sats", "satellites"},
        [VBO_VELOCITY] = {"velocity", "speed"},
    };
    vbo_t *vbo = log->reader;
    const vbo_header_t *header = &vbo->header;
    for (size_t key = 0; key < VBO_KEY_COUNT; key++) {
        size_t i = 0;
        while (i < header->column_count &&
               text_find_name(key_names[key], header->columns[i].name) < 0)
            i++;
        vbo->keys[key] = i < header->column_count ? i : ABSENT;
    }
    if (vbo->keys[VBO_TIME] == ABSENT)
        return FAIL(fault, "%s:%zu: no column above [data] is called time", log->name,
                    header->line_count);
    for (size_t i = 0; i < header->column_count; i++) {
        const log_channel_t *column = &header->columns[i];
        const bool is_position = i == vbo->keys[VBO_LATITUDE] || i == vbo->keys[VBO_LONGITUDE];
        if (is_position)
            log->roles[i == vbo->keys[VBO_LATITUDE] ? ROLE_LATITUDE : ROLE_LONGITUDE] =
                (role_source_t){.channel = (int32_t)log->channel_count, .scale = 1};
        if (i != vbo->keys[VBO_TIME])
            channel_log_add_channel(log, column->name, is_position ? "deg" : column->unit,
                                    column->rate_hz, fault);
    }
    return true;
}

static void release(channel_log_t *log)
{
    vbo_t *vbo = log->reader;
    memory_free(vbo->words);
    cell_picker_free(&vbo->picker);
    vbo_header_free(&vbo->header);
    line_reader_close(&vbo->lines);
}

bool vbo_open(channel_log_t *log, line_reader_t *lines, fault_t *fault)
{
    vbo_t *vbo = log->reader = memory_zeroed(1, sizeof *vbo);
    vbo->lines = *lines;
    log->rewind = rewind_rows;
    log->advance = advance;
    log->release = release;
    if (!vbo_header_read(&vbo->header, &log->origin, &vbo->lines, fault) ||
        !add_channels(log, fault))
        return false;
    vbo->words = memory_zeroed(vbo->header.column_count, sizeof *vbo->words);
    survey(log);
    return true;
}
