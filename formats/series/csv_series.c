/* Reads any engine's telemetry CSV: see chicane-telemetry(5). A first pass learns what each column
 * holds, so that the second can give exact values in constant memory. */
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/journal/cell.h"
#include "formats/series/csv_cell.h"
#include "formats/series/csv_header.h"
#include "formats/series/readers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* What the first pass saw under one heading. */
typedef struct {
    char name[MAX_COLUMN_NAME_BYTES + 1], unit[MAX_UNIT_BYTES + 1];
    size_t numbers, words, longest_bytes;
    unsigned evidence; /* a bit for each number_marks_t */
    bool has_blank, has_fraction, has_doubtful_point, has_doubtful_comma;
    bool outgrows_double, outgrows_integer;
    bool has_rounded_integer; /* one of 64 bits that no double equals */
    bool has_hash, has_non_hex, has_error_value;
    number_marks_t marks;
    int column; /* in the table; -1 if it has neither name nor values */
} column_stats_t;

typedef struct {
    csv_header_t header;
    csv_rows_t rows;
    bytes_t names, units; /* the header's cells, to know them by if they are repeated */
    bool last_lacks_line_end;
    size_t width; /* of the header, in cells */
    column_stats_t stats[MAX_COLUMNS];
    int64_t row[MAX_COLUMNS];
} reader_t;

#define REFUSE_AT(series, line, fault, format, ...) \
    FAIL(fault, "%s:%zu: " format, (series)->name, line, __VA_ARGS__)
#define REFUSE_ROW(series, fault, ...) \
    REFUSE_AT(series, ((reader_t *)(series)->reader)->rows.line, fault, __VA_ARGS__)

static bool copy_text(const series_t *series, char *text, size_t most_bytes, const char *cell,
                      fault_t *fault)
{
    if (!text_is_utf8(cell))
        return REFUSE_ROW(series, fault, "'%.80s' is not UTF-8 text; save it as CSV in UTF-8",
                          cell);
    if (strlen(cell) > most_bytes)
        return REFUSE_ROW(series, fault, "'%.80s' is longer than the limit of %zu bytes", cell,
                          most_bytes);
    memcpy(text, cell, strlen(cell) + 1);
    return true;
}

/* Goes to the header's last row. */
static bool read_header(const series_t *series, reader_t *reader, fault_t *fault)
{
    csv_rows_t *rows = &reader->rows;
    csv_rows_close(rows);
    csv_rows_open(rows, series->file, reader->header.separator);
    csv_rows_skip_lines(rows, reader->header.lines_above);
    csv_rows_next(rows);
    rows->skips_comments = true;
    if (rows->cell_count > MAX_COLUMNS)
        return REFUSE_ROW(series, fault, "more columns than the limit of %d", MAX_COLUMNS);
    reader->width = rows->cell_count;
    reader->names.size = reader->units.size = 0;
    bytes_add(&reader->names, rows->text.data, rows->text.size);
    bool ok = true;
    for (size_t i = 0; ok && i < reader->width; i++)
        ok = copy_text(series, reader->stats[i].name, MAX_COLUMN_NAME_BYTES,
                       csv_header_name(rows, i), fault);
    const bool has_units = ok && reader->header.units_line != 0 && csv_rows_next(rows);
    if (has_units)
        bytes_add(&reader->units, rows->text.data, rows->text.size);
    for (size_t i = 0; ok && has_units && i < reader->width; i++) {
        const char *unit = csv_rows_cell(rows, i);
        ok = copy_text(series, reader->stats[i].unit, MAX_UNIT_BYTES,
                       strcmp(unit, "-") != 0 ? unit : "", fault);
    }
    return ok;
}

static bool row_repeats(const csv_rows_t *rows, const bytes_t *cells)
{
    return rows->text.size == cells->size && memcmp(rows->text.data, cells->data, cells->size) == 0;
}

/* As a program leaves its log when it crashes. */
static bool cut_short(const series_t *series, fault_t *fault)
{
    return FAIL_AS(fault, VERDICT_INCOMPLETE, "%s:%zu: the last row was cut short", series->name,
                   ((const reader_t *)series->reader)->rows.line);
}

static bool next_row(const series_t *series, reader_t *reader, fault_t *fault)
{
    csv_rows_t *rows = &reader->rows;
    while (csv_rows_next(rows)) {
        /* Files joined end to end repeat their header. */
        if (row_repeats(rows, &reader->names) || row_repeats(rows, &reader->units))
            continue;
        if (rows->cell_count < reader->width && rows->lacks_line_end &&
            rows->line > reader->header.names_line + 1)
            return cut_short(series, fault);
        for (size_t i = reader->width; i < rows->cell_count; i++) {
            if (*csv_rows_cell(rows, i) != '\0')
                return REFUSE_ROW(series, fault, "'%.80s' is in cell %zu, which has no heading",
                                  csv_rows_cell(rows, i), i + 1);
        }
        return true;
    }
    return rows->problem != NULL && REFUSE_ROW(series, fault, "%s", rows->problem);
}

static bool is_rounded_integer(const char *cell, const parsed_number_t *parsed)
{
    if (!parsed->is_whole || fabs(parsed->value) < 0x1p53 || fabs(parsed->value) > 0x1p64)
        return false;
    char exact[32];
    snprintf(exact, sizeof exact, "%.0f", parsed->value);
    return strcmp(exact, cell) != 0;
}

static void count_cell(column_stats_t *stats, const char *cell)
{
    parsed_number_t parsed;
    const char *problem = NULL;
    const cell_kind_t kind = csv_cell_read(cell, POINT_MAY_GROUP, &parsed, &problem);
    stats->longest_bytes =
        strlen(cell) > stats->longest_bytes ? strlen(cell) : stats->longest_bytes;
    stats->has_blank |= kind == CELL_EMPTY;
    stats->words += kind == CELL_WORDS;
    stats->numbers += kind == CELL_NUMBER || kind == CELL_DOUBTFUL;
    stats->has_doubtful_point |= parsed.doubt == '.';
    stats->has_doubtful_comma |= parsed.doubt == ',';
    stats->has_error_value |= kind == CELL_WORDS && *cell == '#';
    if (text_hex_digits(cell) != NULL)
        stats->has_hash |= csv_cell_is_hash(cell, kind);
    else
        stats->has_non_hex |= kind != CELL_EMPTY;
    if (kind != CELL_NUMBER)
        return;
    stats->has_rounded_integer |= is_rounded_integer(cell, &parsed);
    if (parsed.evidence != POINT_MAY_GROUP)
        stats->evidence |= 1U << parsed.evidence;
    stats->has_fraction |= !parsed.is_whole;
    stats->outgrows_double |= fabs(parsed.value) >= 0x1p53;
    stats->outgrows_integer |= !parsed.fits;
}

static bool holds_hashes(const column_stats_t *stats)
{
    return stats->has_hash && !stats->has_non_hex;
}

/* Among measurements, or from a spreadsheet's formula, a stray word is a mistake to be reported. */
static bool holds_words(const column_stats_t *stats)
{
    const bool is_measured = stats->evidence != 0 || stats->has_doubtful_point ||
                             stats->has_doubtful_comma || stats->has_error_value;
    return holds_hashes(stats) || stats->words > (is_measured ? stats->numbers : 0);
}

/* A column's own spellings settle its marks; failing those, the file's do. */
static number_marks_t choose_marks(unsigned own_evidence, unsigned file_evidence, char separator)
{
    const unsigned evidence = own_evidence != 0 ? own_evidence : file_evidence;
    if (evidence == 1U << COMMA_GROUPS)
        return COMMA_GROUPS;
    if (evidence == 1U << POINT_GROUPS)
        return POINT_GROUPS;
    return evidence == 0 && separator != ';' ? POINT_IS_DECIMAL : POINT_MAY_GROUP;
}

static column_type_t choose_type(const column_stats_t *stats)
{
    if (holds_words(stats))
        return COLUMN_TEXT;
    if (stats->has_fraction || (stats->has_doubtful_point && stats->marks != POINT_GROUPS) ||
        (stats->has_doubtful_comma && stats->marks != COMMA_GROUPS))
        return stats->has_rounded_integer ? COLUMN_TEXT : COLUMN_REAL;
    if (!stats->has_blank && !stats->outgrows_integer)
        return COLUMN_INTEGER;
    /* Whole numbers that neither type would keep exactly, such as 64-bit hashes. */
    return stats->outgrows_double ? COLUMN_TEXT : COLUMN_REAL;
}

static bool add_column(series_t *series, size_t index, fault_t *fault)
{
    reader_t *reader = series->reader;
    column_stats_t *stats = &reader->stats[index];
    const size_t longest_bytes =
        stats->longest_bytes < MAX_TEXT_BYTES ? stats->longest_bytes : MAX_TEXT_BYTES;
    column_t column = {.id = holds_hashes(stats) ? HASH_COLUMN_ID : 0,
                       .type = choose_type(stats),
                       .numerator = 1,
                       .denominator = 1,
                       .text_numbers = (longest_bytes + 7) / 8};
    memcpy(column.name, stats->name, sizeof column.name);
    memcpy(column.unit, stats->unit, sizeof column.unit);
    stats->column = -1;
    if (column.name[0] == '\0' && stats->numbers + stats->words == 0)
        return true;
    if (column.name[0] == '\0')
        snprintf(column.name, sizeof column.name, "column%zu", index + 1);
    if (table_find(&series->table, column.name) >= 0)
        return REFUSE_AT(series, reader->header.names_line, fault, "the column '%s' is there twice",
                         column.name);
    stats->column = (int)series->table.count;
    table_add(&series->table, &column);
    return true;
}

/* Lays the table out again with the ticks as integers, however they are spelt. */
static void settle_ticks(series_t *series)
{
    table_t guessed = series->table;
    series->tick_column = table_find_ticks(&guessed);
    if (series->tick_column >= 0) {
        guessed.columns[series->tick_column].type = COLUMN_INTEGER;
        guessed.columns[series->tick_column].id = 0;
    }
    series->table = (table_t){0};
    table_add_all(&series->table, &guessed);
    table_free(&guessed);
}

static bool learn_columns(series_t *series, reader_t *reader, fault_t *fault)
{
    while (next_row(series, reader, fault)) {
        for (size_t i = 0; i < reader->width; i++)
            count_cell(&reader->stats[i], csv_rows_cell(&reader->rows, i));
        reader->last_lacks_line_end = reader->rows.lacks_line_end;
    }
    unsigned evidence = 0;
    for (size_t i = 0; i < reader->width; i++)
        evidence |= holds_words(&reader->stats[i]) ? 0 : reader->stats[i].evidence;
    for (size_t i = 0; i < reader->width && fault_is_benign(fault); i++) {
        column_stats_t *stats = &reader->stats[i];
        stats->marks = choose_marks(stats->evidence, evidence, reader->header.separator);
        if (reader->header.is_doubtful && holds_words(stats) && !holds_hashes(stats))
            return csv_header_refuse(&reader->header, series->name, fault);
        add_column(series, i, fault);
    }
    settle_ticks(series);
    const int last_column = reader->stats[reader->width - 1].column;
    if (reader->last_lacks_line_end && last_column >= 0)
        series->unended_column = &series->table.columns[last_column];
    if (series->table.width > MAX_COLUMNS)
        return REFUSE_AT(series, reader->header.names_line, fault,
                         "more columns than the limit of %d, counting one for each 8 bytes of text",
                         MAX_COLUMNS);
    return fault_is_benign(fault);
}

static bool read_tick(const series_t *series, const column_t *column, const parsed_number_t *parsed,
                      fault_t *fault)
{
    reader_t *reader = series->reader;
    if (parsed->value != floor(parsed->value) || !(fabs(parsed->value) < 0x1p53))
        return REFUSE_ROW(series, fault, "%s is %g, but must be a whole number", column->name,
                          parsed->value);
    const int64_t tick = (int64_t)parsed->value;
    reader->row[column->place] = tick;
    return series->row_count == 0 || tick >= series->tick ||
           REFUSE_ROW(series, fault, "%s %" PRId64 " comes after %" PRId64 "; sort the rows by it",
                      column->name, tick, series->tick);
}

static bool read_cell(const series_t *series, size_t index, fault_t *fault)
{
    reader_t *reader = series->reader;
    const column_stats_t *stats = &reader->stats[index];
    const column_t *column = &series->table.columns[stats->column];
    const char *cell = csv_rows_text(&reader->rows, index);
    if (column->type == COLUMN_TEXT) {
        char text[MAX_TEXT_BYTES + 1] = "";
        const bool ok = copy_text(series, text, MAX_TEXT_BYTES, cell, fault);
        cell_set_text(column, reader->row, text);
        return ok;
    }
    parsed_number_t parsed;
    const char *problem = NULL;
    const cell_kind_t kind = csv_cell_read(cell, stats->marks, &parsed, &problem);
    if (kind == CELL_EMPTY && column->type == COLUMN_REAL)
        reader->row[column->place] = EMPTY_CELL;
    else if (kind != CELL_NUMBER)
        return REFUSE_ROW(series, fault, "%s '%.80s' %s", column->name, cell, problem);
    else if (stats->column == series->tick_column)
        return read_tick(series, column, &parsed, fault);
    else if (column->type == COLUMN_REAL)
        cell_set_real(column, reader->row, parsed.value);
    else
        reader->row[column->place] = parsed.integer;
    return true;
}

/* What is left of a cell that was cut, such as "1.5e", may be no number. */
static bool read_unended_cell(const series_t *series, size_t index, fault_t *fault)
{
    return read_cell(series, index, &(fault_t){0}) || cut_short(series, fault);
}

static bool advance(series_t *series, fault_t *fault)
{
    reader_t *reader = series->reader;
    bool ok = next_row(series, reader, fault);
    series->lacks_line_end = reader->rows.lacks_line_end;
    for (size_t i = 0; ok && i < reader->width; i++) {
        const bool is_unended =
            series->lacks_line_end && series->row_count != 0 && i + 1 == reader->width;
        ok = reader->stats[i].column < 0 ||
             (is_unended ? read_unended_cell : read_cell)(series, i, fault);
    }
    return ok;
}

static const char *spell(const series_t *series, const column_t *column)
{
    const reader_t *reader = series->reader;
    size_t index = (size_t)(column - series->table.columns);
    while (reader->stats[index].column != column - series->table.columns)
        index++;
    return csv_rows_text(&reader->rows, index);
}

static void release(series_t *series)
{
    reader_t *reader = series->reader;
    csv_rows_close(&reader->rows);
    bytes_free(&reader->names);
    bytes_free(&reader->units);
}

bool csv_series_open(series_t *series, const bytes_t *taken, fault_t *fault)
{
    reader_t *reader = series->reader = memory_zeroed(1, sizeof *reader);
    series->kind = SERIES_CSV;
    series->origin = (origin_t){.source = "CSV"};
    series->advance = advance;
    series->spell = spell;
    series->release = release;
    series->row = reader->row;
    series->file = input_make_rewindable(series->file, taken, series->name, fault);
    return series->file != NULL &&
           csv_header_find(&reader->header, series->file, series->name, fault) &&
           read_header(series, reader, fault) && learn_columns(series, reader, fault) &&
           read_header(series, reader, fault) &&
           (advance(series, fault) ||
            REFUSE_ROW(series, fault, "%s", "there are no rows under the header"));
}
