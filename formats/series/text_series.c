/* Reads any engine's CSV or JSON Lines. A first pass learns what each column holds, so that the
 * second can give exact values in constant memory. */
#include "formats/io/memory.h"
#include "formats/logs/column_survey.h"
#include "formats/logs/csv_header.h"
#include "formats/logs/text_log.h"
#include "formats/series/readers.h"

#include <math.h>
#include <string.h>

/* Where a column of the table comes from. */
typedef struct {
    size_t heading;
    number_marks_t marks;
} column_source_t;

typedef struct {
    text_log_t log;
    column_survey_t *surveys; /* one for each heading */
    size_t survey_count, survey_capacity;
    size_t row_count;
    bool last_lacks_line_end;
    column_source_t *sources;
    int64_t *row;
} reader_t;

static void add_surveys(reader_t *reader)
{
    const size_t count = reader->log.headings.count;
    reader->surveys =
        memory_grow(reader->surveys, &reader->survey_capacity, count, sizeof *reader->surveys);
    while (reader->survey_count < count)
        reader->surveys[reader->survey_count++] =
            (column_survey_t){.has_blank = reader->row_count != 0};
}

/* A file that was cut short says so when the second pass gets there. */
static bool survey_rows(reader_t *reader, fault_t *fault)
{
    text_log_t *log = &reader->log;
    fault_t ending = {0};
    for (; log->advance(log, &ending); reader->row_count++) {
        if (reader->survey_count < log->headings.count)
            add_surveys(reader);
        for (size_t i = 0; i < reader->survey_count; i++)
            column_survey_add(&reader->surveys[i], log->cells[i], log->syntaxes[i]);
        reader->last_lacks_line_end = log->lacks_line_end;
    }
    if (!fault_is_benign(&ending) || (reader->row_count == 0 && ending.verdict != VERDICT_OK))
        return FAIL_WITH(fault, &ending);
    return reader->row_count != 0 || REFUSE_LOG_ROW(log, fault, "there are no rows%s",
                                                    log->is_json ? "" : " under the header");
}

static bool add_column(series_t *series, size_t heading, unsigned file_evidence, fault_t *fault)
{
    reader_t *reader = series->reader;
    const text_log_t *log = &reader->log;
    const column_survey_t *survey = &reader->surveys[heading];
    const number_marks_t marks =
        log->is_json ? COMMA_GROUPS : column_survey_marks(survey, file_evidence, log->separator);
    if (log->has_doubtful_header && column_survey_holds_words(survey) &&
        !column_survey_holds_hashes(survey))
        return csv_header_refuse(series->name, log->names_line, fault);
    column_t column = log->headings.columns[heading];
    if (column.name[0] == '\0' && survey->numbers + survey->words == 0)
        return true;
    if (column.name[0] == '\0')
        snprintf(column.name, sizeof column.name, "column%zu", heading + 1);
    if (table_find(&series->table, column.name) >= 0)
        return REFUSE_LINE(log, log->names_line, fault, "the column '%s' is there twice",
                           column.name);
    /* Ticks are integers, however they are spelt. */
    if ((int)heading == table_find_ticks(&log->headings)) {
        series->tick_column = (int)series->table.count;
    } else {
        column.type = column_survey_type(survey, marks);
        column.flags = column_survey_flags(survey, column.type) |
                       (log->is_json && survey->has_blank ? COLUMN_IS_SPARSE : 0);
        column.size_bytes =
            survey->longest_bytes < MAX_TEXT_BYTES ? survey->longest_bytes : MAX_TEXT_BYTES;
    }
    reader->sources[series->table.count] = (column_source_t){heading, marks};
    table_add(&series->table, &column);
    return true;
}

static bool settle_columns(series_t *series, reader_t *reader, fault_t *fault)
{
    const size_t count = reader->survey_count;
    const table_t *table = &series->table;
    unsigned evidence = 0;
    for (const column_survey_t *at = reader->surveys; at < reader->surveys + count; at++)
        evidence |= column_survey_holds_words(at) ? 0 : at->evidence;
    reader->sources = memory_zeroed(count, sizeof *reader->sources);
    for (size_t i = 0; i < count; i++) {
        if (!add_column(series, i, evidence, fault))
            return false;
    }
    if (table->width > MAX_LOG_NUMBERS)
        return FAIL(fault, "%s: a row takes more than the limit of %d MiB, with its longest texts",
                    series->name, MAX_LOG_NUMBERS * 8 >> 20);
    if (reader->last_lacks_line_end && reader->sources[table->count - 1].heading == count - 1)
        series->unended_column = &table->columns[table->count - 1];
    series->row = reader->row = memory_zeroed(table->width, sizeof *reader->row);
    return true;
}

static bool read_text(const reader_t *reader, const column_t *column, const char *cell,
                      fault_t *fault)
{
    /* Only a file that is rewritten between the passes has more than the column's size. */
    if (!text_log_check_text(&reader->log, cell, column->size_bytes, fault))
        return false;
    cell_set_bytes(column, reader->row, cell, strlen(cell));
    return true;
}

static bool read_cell(const series_t *series, size_t index, fault_t *fault)
{
    const reader_t *reader = series->reader;
    const text_log_t *log = &reader->log;
    const column_t *column = &series->table.columns[index];
    const char *cell = log->cells[reader->sources[index].heading];
    if (column->type == COLUMN_TEXT)
        return read_text(reader, column, cell, fault);
    parsed_number_t parsed;
    const char *problem = NULL;
    const cell_kind_t kind =
        log->is_json ? json_cell_read(cell, &parsed, &problem)
                     : csv_cell_read(cell, reader->sources[index].marks, &parsed, &problem);
    if (kind == CELL_EMPTY && column->type == COLUMN_REAL)
        reader->row[column->place] = EMPTY_CELL;
    else if (kind == CELL_EMPTY && log->is_json)
        return REFUSE_LOG_ROW(log, fault, "this row has no %s, which others have", column->name);
    else if (kind != CELL_NUMBER)
        return REFUSE_LOG_ROW(log, fault, "%s '%.80s' %s", column->name, cell, problem);
    else if (column->type == COLUMN_REAL)
        cell_set_real(column, reader->row, parsed.value);
    else if ((int)index != series->tick_column)
        reader->row[column->place] = parsed.integer;
    else if (parsed.value == floor(parsed.value) && fabs(parsed.value) < (double)MAX_FOREIGN_TICK)
        reader->row[column->place] = (int64_t)parsed.value;
    else
        return REFUSE_LOG_ROW(log, fault, "%s is %g, but must be a whole number", column->name,
                              parsed.value);
    return true;
}

static bool advance(series_t *series, fault_t *fault)
{
    text_log_t *log = &((reader_t *)series->reader)->log;
    bool ok = log->advance(log, fault);
    series->line = log->line;
    series->lacks_line_end = log->lacks_line_end;
    /* What is left of a cell that was cut, such as "1.5e", may be no number. */
    const bool may_be_cut =
        log->lacks_line_end && series->row_count != 0 && series->unended_column != NULL;
    const size_t whole_count = series->table.count - may_be_cut;
    for (size_t i = 0; ok && i < whole_count; i++)
        ok = read_cell(series, i, fault);
    return ok && (!may_be_cut || read_cell(series, whole_count, &(fault_t){0}) ||
                  text_log_cut_short(log, fault));
}

static const char *spell(const series_t *series, const column_t *column)
{
    const reader_t *reader = series->reader;
    return reader->log.cells[reader->sources[column - series->table.columns].heading];
}

static void release(series_t *series)
{
    reader_t *reader = series->reader;
    text_log_close(&reader->log);
    memory_free(reader->surveys);
    memory_free(reader->sources);
    memory_free(reader->row);
}

static bool rewind_rows(series_t *series, fault_t *fault)
{
    text_log_t *log = &((reader_t *)series->reader)->log;
    log->rewind(log);
    return advance(series, fault) || FAIL(fault, "%s: changed while it was read", series->name);
}

bool text_series_open(series_t *series, line_reader_t *lines, fault_t *fault)
{
    reader_t *reader = series->reader = memory_zeroed(1, sizeof *reader);
    text_log_t *log = &reader->log;
    series->advance = advance;
    series->rewind = rewind_rows;
    series->spell = spell;
    series->release = release;
    if (!text_log_open(log, lines, fault) || !survey_rows(reader, fault) ||
        !settle_columns(series, reader, fault))
        return false;
    series->kind = log->is_json ? SERIES_JSON_LINES : SERIES_CSV;
    snprintf(series->origin.source, sizeof series->origin.source, "%s",
             log->is_json ? SOURCE_JSON_LINES : SOURCE_CSV);
    return rewind_rows(series, fault);
}
