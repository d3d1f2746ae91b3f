#include "formats/loggers/csv_layout.h"

#include "formats/io/number.h"
#include "formats/io/user_text.h"
#include "formats/loggers/channel_roles.h"
#include "formats/loggers/channel_units.h"
#include "formats/loggers/log_clock.h"
#include "formats/logs/csv_header.h"

#include <stdlib.h>

enum { MAX_ROWS_TO_SEARCH = 200, MAX_BYTES_TO_SEARCH = 4 << 20 };

/* A row that names the time, and the rows of words under it. */
typedef struct {
    csv_layout_t layout;
    size_t time_column; /* or NO_COLUMN, while there is no such row */
    size_t name_count;
} header_t;

bool csv_cell_is_value(const char *cell)
{
    double value = 0;
    return text_to_number(cell, COMMA_GROUPS, &value) == NULL ||
           log_time_read_duration(cell, &value) || log_time_read_date(cell, &value);
}

static bool names_time(const char *cell, const char *choice)
{
    if (choice == NULL)
        return channel_roles_names_time(cell);
    return text_names_match(channel_heading_split(cell).name, channel_heading_split(choice).name);
}

/* Race Studio 2 numbers its channels, in a row under their units. */
static bool numbers_columns(const csv_rows_t *rows)
{
    enum { FEWEST = 2 };
    long next = 1;
    for (size_t i = 0; i < rows->cell_count; i++) {
        char *end = NULL;
        if (*rows->cells[i] != '\0' && (strtol(rows->cells[i], &end, 10) != next++ || *end != '\0'))
            return false;
    }
    return next > FEWEST;
}

/* Returns whether the row is the first of values under a header. */
static bool weigh_row(header_t *header, const csv_rows_t *rows, const char *choice,
                      bool has_numbers)
{
    csv_layout_t *layout = &header->layout;
    const bool is_under_names = header->time_column != NO_COLUMN;
    const char *time = csv_rows_cell(rows, header->time_column);
    if (has_numbers && layout->units_line != 0 && numbers_columns(rows)) {
        layout->header_lines = rows->line;
        return false;
    }
    if (csv_cell_is_value(time))
        return true;
    size_t filled = 0;
    size_t values = 0;
    size_t time_column = NO_COLUMN;
    for (size_t i = 0; i < rows->cell_count && i < MAX_CHANNELS; i++) {
        filled += *rows->cells[i] != '\0';
        values += csv_cell_is_value(rows->cells[i]);
        if (time_column == NO_COLUMN && names_time(rows->cells[i], choice))
            time_column = i;
    }
    const bool is_of_words = 2 * values < filled;
    const bool is_of_units = is_under_names && layout->units_line == 0 && *time != '\0' &&
                             channel_unit_read(MEASURE_TIME, time, &(role_source_t){0});
    if (is_of_words && !is_of_units && time_column != NO_COLUMN && filled > 1)
        *header =
            (header_t){{rows->separator, .names_line = rows->first_line}, time_column, filled};
    else if (is_under_names && layout->units_line == 0 && (is_of_units || values == 0))
        layout->units_line = rows->first_line;
    else if (is_under_names && layout->sources_line == 0 && values == 0)
        layout->sources_line = rows->first_line;
    else
        *header = (header_t){.time_column = NO_COLUMN};
    layout->header_lines = rows->line;
    return false;
}

/* It has no names unless there is a row under it, or the file ends there. */
static header_t search(line_reader_t *lines, char separator, const char *choice, bool has_numbers)
{
    header_t header = {.time_column = NO_COLUMN};
    csv_rows_t rows;
    csv_rows_open(&rows, lines, separator);
    rows.skips_comments = true;
    for (size_t count = 0; csv_rows_next(&rows, &(fault_t){0}); count++) {
        if (weigh_row(&header, &rows, choice, has_numbers))
            break;
        if (count == MAX_ROWS_TO_SEARCH || lines->bytes_read > MAX_BYTES_TO_SEARCH) {
            header.name_count = 0;
            break;
        }
    }
    csv_rows_close(&rows);
    return header;
}

/* A line that cannot be read is the better cause, if there is one. */
static bool refuse_notes_alone(line_reader_t *lines, fault_t *fault)
{
    line_reader_rewind(lines);
    while (lines->number < MAX_ROWS_TO_SEARCH && line_reader_next(lines, fault))
        continue;
    return FAIL(fault, "%s: its first %zu lines have no row of names with times under it",
                lines->name, lines->number);
}

bool csv_layout_find(csv_layout_t *layout, line_reader_t *lines, csv_dialect_t dialect,
                     const char *time_column, fault_t *fault)
{
    header_t best = {0};
    const bool has_numbers = dialect == CSV_AIM || dialect == CSV_MOTEC;
    for (const char *separator = "\t;|,"; *separator != '\0'; separator++) {
        const header_t found = search(lines, *separator, time_column, has_numbers);
        best = found.name_count > best.name_count ? found : best;
    }
    *layout = best.layout;
    if (best.name_count != 0)
        return true;
    /* With no time to know the header by, it is found as that of any engine's log is. */
    csv_header_t header;
    if (dialect == CSV_PLAIN && !csv_header_find(&header, lines, fault))
        return false;
    if (dialect != CSV_PLAIN &&
        (!csv_header_find(&header, lines, &(fault_t){0}) || header.units_line == 0))
        return refuse_notes_alone(lines, fault);
    *layout = (csv_layout_t){header.separator, header.lines_above + 1, header.units_line, 0,
                             header.units_line != 0 ? header.units_line : header.names_line};
    return true;
}
