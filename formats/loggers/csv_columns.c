#include "formats/loggers/csv_columns.h"

#include "formats/io/csv_rows.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/loggers/channel_roles.h"
#include "formats/loggers/channel_units.h"
#include "formats/loggers/log_clock.h"
#include "formats/logs/text_cell.h"

#include <math.h>
#include <string.h>

enum { ROWS_TO_SURVEY = 200, BYTES_TO_SURVEY = 4 << 20 };

/* The short way, for what nearly every cell is. */
static bool parse_plainly(const char *cell, number_marks_t marks, double *value)
{
    char with_point[32];
    if (marks == POINT_GROUPS) {
        const size_t length = strcspn(cell, ".");
        if (cell[length] != '\0' || length >= sizeof with_point)
            return false;
        char *comma = strchr(memcpy(with_point, cell, length + 1), ',');
        if (comma != NULL)
            *comma = '.';
        cell = with_point;
    }
    parsed_number_t parsed;
    if (!number_parse_plain(cell, &parsed) || (parsed.doubt != 0 && marks == POINT_MAY_GROUP))
        return false;
    *value = parsed.value;
    return true;
}

const char *csv_column_parse(const csv_column_t *column, const char *cell, double *value)
{
    static const char *const gears[] = {"R", "N", NULL};
    *value = NAN;
    if (*cell == '\0' || parse_plainly(cell, column->marks, value))
        return NULL;
    if (column->is_gear && text_find_name(gears, cell) >= 0) {
        *value = text_find_name(gears, cell) - 1;
        return NULL;
    }
    parsed_number_t parsed;
    const char *problem = NULL;
    const cell_kind_t kind = csv_cell_read(cell, column->marks, &parsed, &problem);
    if (kind == CELL_NUMBER || kind == CELL_EMPTY) {
        *value = kind == CELL_NUMBER && isfinite(parsed.value) ? parsed.value : NAN;
        return NULL;
    }
    if (log_time_read_duration(cell, value) || log_time_read_date(cell, value))
        return NULL;
    *value = NAN;
    return problem;
}

static void go_to_row(csv_rows_t *rows, size_t line)
{
    line_reader_rewind(rows->lines);
    csv_rows_skip_lines(rows, line - 1);
    csv_rows_next(rows, &(fault_t){0});
}

static size_t first_of_name(const csv_columns_t *columns, size_t column)
{
    size_t first = 0;
    while (strcmp(columns->list[first].heading.name, columns->list[column].heading.name) != 0)
        first++;
    return first;
}

static void classify(csv_columns_t *columns, size_t index)
{
    static const char *const key_names[KEY_COUNT][3] = {
        [KEY_CAR] = {"car", "entity"},       [KEY_GPS_UPDATE] = {"GPS_Update"},
        [KEY_OBD_UPDATE] = {"OBD_Update"},   [KEY_GPS_DELAY] = {"GPS_Delay"},
        [KEY_LAP] = {"lap_number", "Lap #"}, [KEY_FRAGMENT] = {"fragment_id", "Session fragment #"},
        [KEY_TICK] = {"tick", "frame"},
    };
    static const char *const of_fixes[] = {"Latitude", "Longitude", "Altitude", "Speed", "MPH",
                                           "KPH",      "Heading",   "Accuracy", NULL};
    csv_column_t *column = &columns->list[index];
    const char *name = column->heading.name;
    for (size_t key = 0; key < KEY_COUNT; key++) {
        if (columns->keys[key] == NO_COLUMN && text_find_name(key_names[key], name) >= 0)
            columns->keys[key] = index;
    }
    column->is_from_gps = text_find_name(of_fixes, name) >= 0;
    column->is_from_obd = strstr(name, " *OBD") != NULL;
    column->is_gear = text_names_match(name, "gear");
    /* RaceChrono names a line only in the row that crosses it. */
    column->word_count = text_names_match(name, "Trap name");
}

static bool read_names(csv_columns_t *columns, const csv_rows_t *rows, fault_t *fault)
{
    size_t count = rows->cell_count;
    while (count != 0 && *rows->cells[count - 1] == '\0')
        count--;
    if (count > MAX_CHANNELS)
        return REFUSE_AT(rows->lines, fault, "more columns than the limit of %d", MAX_CHANNELS);
    columns->list = memory_zeroed(count + 1, sizeof *columns->list);
    columns->count = count;
    for (size_t i = 0; i < count; i++) {
        const char *text = csv_rows_text(rows, i);
        log_channel_t *heading = &columns->list[i].heading;
        text += i == 0 && strncmp(text, "# ", 2) == 0 ? 2 : 0;
        *heading = channel_heading_split(text);
        classify(columns, i);
        /* As in "Altitude (m)" and "Altitude (ft)". */
        if (first_of_name(columns, i) != i)
            snprintf(heading->name, sizeof heading->name, "%s", text);
    }
    return true;
}

static void read_units(csv_columns_t *columns, const csv_rows_t *rows)
{
    for (size_t i = 0; i < columns->count; i++) {
        const char *unit = csv_rows_text(rows, i);
        log_channel_t *heading = &columns->list[i].heading;
        const int length = (int)strnlen(unit, MAX_UNIT_BYTES);
        const bool has_brackets =
            length > 1 && strchr("([", *unit) != NULL && strchr(")]", unit[length - 1]) != NULL;
        if (length != 0 && strcmp(unit, "-") != 0)
            snprintf(heading->unit, sizeof heading->unit, "%.*s", length - 2 * has_brackets,
                     unit + has_brackets);
    }
}

/* A name that is repeated gets its source, as RaceChrono's format 2 writes it: "speed *obd". */
static void read_sources(csv_columns_t *columns, const csv_rows_t *rows)
{
    bool *is_repeated = memory_zeroed(columns->count + 1, sizeof *is_repeated);
    for (size_t i = 0; i < columns->count; i++) {
        const size_t first = first_of_name(columns, i);
        is_repeated[first] = is_repeated[i] = first != i;
    }
    for (size_t i = 0; i < columns->count; i++) {
        const char *source = csv_rows_text(rows, i);
        char *name = columns->list[i].heading.name;
        const size_t length = strlen(name);
        source += strspn(source, "0123456789: ");
        if (is_repeated[i] && *source != '\0' && !text_names_match(source, "gps"))
            snprintf(name + length, MAX_COLUMN_NAME_BYTES + 1 - length, " *%s", source);
    }
    memory_free(is_repeated);
}

/* `proofs` has a bit for each kind of marks that some number could only have had. */
static number_marks_t settle_marks(unsigned proofs, number_marks_t otherwise)
{
    const bool comma_groups = proofs >> COMMA_GROUPS & 1;
    const bool point_groups = proofs >> POINT_GROUPS & 1;
    return comma_groups == point_groups ? otherwise : comma_groups ? COMMA_GROUPS : POINT_GROUPS;
}

/* The first rows tell which columns are text, and whether a comma is a decimal one. */
static void survey(csv_columns_t *columns, csv_rows_t *rows)
{
    unsigned *proofs = memory_zeroed(columns->count + 1, sizeof *proofs);
    unsigned all_proofs = 0;
    size_t fewest_cells = SIZE_MAX;
    for (size_t i = 0; i < columns->count; i++)
        columns->list[i].marks = COMMA_GROUPS;
    rows->skips_comments = true;
    for (size_t count = 0; count < ROWS_TO_SURVEY && csv_rows_next(rows, &(fault_t){0}); count++) {
        fewest_cells = rows->cell_count < fewest_cells ? rows->cell_count : fewest_cells;
        for (size_t i = 0; i < columns->count; i++) {
            const char *cell = csv_rows_cell(rows, i);
            parsed_number_t parsed;
            double value = 0;
            if (number_parse(cell, COMMA_GROUPS, &parsed) == NULL)
                proofs[i] |= 1U << parsed.evidence;
            all_proofs |= proofs[i];
            columns->list[i].word_count +=
                csv_column_parse(&columns->list[i], cell, &value) != NULL;
            columns->list[i].number_count += isnan(value) ? 0 : 1;
        }
        if (rows->lines->bytes_read > BYTES_TO_SURVEY)
            break;
    }
    const bool has_spare_cells = fewest_cells != SIZE_MAX && fewest_cells > columns->count;
    columns->usual_cell_count = has_spare_cells ? fewest_cells : columns->count;
    const number_marks_t usual =
        settle_marks(all_proofs, rows->separator == ';' ? POINT_MAY_GROUP : POINT_IS_DECIMAL);
    for (size_t i = 0; i < columns->count; i++)
        columns->list[i].marks = settle_marks(proofs[i], usual);
    memory_free(proofs);
}

static bool find_time(csv_columns_t *columns, const char *file, bool has_rate,
                      const log_choices_t *choices, fault_t *fault)
{
    channel_log_t *all = channel_log_create(file, "");
    for (size_t i = 0; i < columns->count; i++) {
        const log_channel_t *heading = &columns->list[i].heading;
        channel_log_add_channel(all, heading->name, heading->unit, 0, fault);
    }
    const bool is_optional = has_rate && choices->time_column == NULL;
    role_source_t time = {0};
    const bool is_found =
        channel_roles_find_time(all, choices, &time, is_optional ? &(fault_t){0} : fault);
    channel_log_close(all);
    const csv_column_t *column = is_found ? &columns->list[time.channel] : NULL;
    if (is_found && (!is_optional || column->number_count + column->word_count != 0))
        columns->keys[KEY_TIME] = (size_t)time.channel;
    columns->time_scale = time.scale;
    return is_found || is_optional;
}

static void add_channels(csv_columns_t *columns, channel_log_t *log, double rate_hz, fault_t *fault)
{
    columns->of_channels = memory_zeroed(columns->count + 1, sizeof *columns->of_channels);
    for (size_t i = 0; i < columns->count; i++) {
        const csv_column_t *column = &columns->list[i];
        const bool is_text = column->word_count != 0 && column->number_count == 0;
        if (is_text || i == columns->keys[KEY_TIME])
            continue;
        columns->of_channels[log->channel_count] = i;
        channel_log_add_channel(log, column->heading.name, column->heading.unit, rate_hz, fault);
    }
}

bool csv_columns_read(csv_columns_t *columns, channel_log_t *log, line_reader_t *lines,
                      const csv_layout_t *layout, double rate_hz, const log_choices_t *choices,
                      fault_t *fault)
{
    *columns = (csv_columns_t){0};
    for (size_t key = 0; key < KEY_COUNT; key++)
        columns->keys[key] = NO_COLUMN;
    csv_rows_t rows;
    csv_rows_open(&rows, lines, layout->separator);
    go_to_row(&rows, layout->names_line);
    const bool has_names = read_names(columns, &rows, fault);
    if (layout->units_line != 0) {
        go_to_row(&rows, layout->units_line);
        read_units(columns, &rows);
    }
    if (layout->sources_line != 0) {
        go_to_row(&rows, layout->sources_line);
        read_sources(columns, &rows);
    }
    line_reader_rewind(lines);
    csv_rows_skip_lines(&rows, layout->header_lines);
    survey(columns, &rows);
    csv_rows_close(&rows);
    if (!has_names || !find_time(columns, log->name, rate_hz > 0, choices, fault))
        return false;
    add_channels(columns, log, rate_hz, fault);
    return true;
}

void csv_columns_free(csv_columns_t *columns)
{
    memory_free(columns->list);
    memory_free(columns->of_channels);
}
