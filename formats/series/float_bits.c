#include "formats/series/float_bits.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    series_t *source;
    int64_t *row;
    cell_text_t spelling;
} reader_t;

static bool read_bits(const series_t *series, size_t index, fault_t *fault)
{
    const reader_t *reader = series->reader;
    const column_t *column = &series->table.columns[index];
    const cell_text_t cell = series_spelling(reader->source, &reader->source->table.columns[index]);
    const char *digits = text_hex_digits(cell.text);
    const bool is_float = column->type == COLUMN_FLOAT;
    if (cell.text[0] == '\0')
        reader->row[column->place] = EMPTY_CELL;
    else if (digits != NULL && strlen(digits) <= (is_float ? 8U : 16U))
        reader->row[column->place] = (int64_t)strtoull(digits, NULL, 16);
    else
        return FAIL(fault, "%s: %s '%.80s' is not the bits of a %s",
                    series_place(reader->source).text, column->name, cell.text,
                    is_float ? "float, which are 8 hex digits; for 16, give --double"
                             : "double, which are 16 hex digits");
    return true;
}

static bool convert_row(series_t *series, fault_t *fault)
{
    const reader_t *reader = series->reader;
    const series_t *source = reader->source;
    series->line = source->line;
    series->lacks_line_end = source->lacks_line_end;
    for (size_t i = 0; i < series->table.count; i++) {
        const column_t *from = &source->table.columns[i];
        const column_t *to = &series->table.columns[i];
        if (to->type == from->type)
            memcpy(reader->row + to->place, source->row + from->place,
                   column_width(to) * sizeof *reader->row);
        else if (!read_bits(series, i, fault))
            return false;
    }
    return true;
}

static bool advance(series_t *series, fault_t *fault)
{
    return series_next(((reader_t *)series->reader)->source, fault) && convert_row(series, fault);
}

static const char *spell(const series_t *series, const column_t *column)
{
    reader_t *reader = series->reader;
    const series_t *source = reader->source;
    reader->spelling =
        series_spelling(source, &source->table.columns[column - series->table.columns]);
    return reader->spelling.text;
}

static void release(series_t *series)
{
    reader_t *reader = series->reader;
    series_close(reader->source);
    memory_free(reader->row);
}

/* Another file of the same run may have the column in decimals. */
static bool may_hold_hex(const column_t *column)
{
    return column->type == COLUMN_TEXT || column_has(column, COLUMN_MAY_BE_HEX);
}

series_t *series_show_floats(series_t *series, float_rule_t rules[], size_t rule_count,
                             fault_t *fault)
{
    if (series == NULL || rule_count == 0 || !series_is_foreign(series) ||
        series_is_of_logger(series))
        return series;
    reader_t *reader = memory_zeroed(1, sizeof *reader);
    series_t *shown = memory_zeroed(1, sizeof *shown);
    reader->source = series;
    *shown = (series_t){series->name,         series->kind,
                        series->origin,       .tick_column = series->tick_column,
                        .tick = series->tick, .advance = advance,
                        .spell = spell,       .release = release,
                        .reader = reader};
    for (size_t i = 0; i < series->table.count; i++) {
        column_t column = series->table.columns[i];
        for (float_rule_t *rule = rules; rule < rules + rule_count; rule++) {
            if (may_hold_hex(&series->table.columns[i]) && column_matches(&column, rule->glob)) {
                rule->has_matched = true;
                column.type = rule->type;
                column.flags = COLUMN_IS_HEX | (column.flags & COLUMN_IS_SPARSE);
            }
        }
        table_add(&shown->table, &column);
    }
    if (series->unended_column != NULL)
        shown->unended_column =
            &shown->table.columns[series->unended_column - series->table.columns];
    shown->row = reader->row = memory_zeroed(shown->table.width, sizeof *reader->row);
    if (!convert_row(shown, fault)) {
        series_close(shown);
        return NULL;
    }
    shown->row_count = 1;
    return shown;
}

series_t *series_show_floats_strictly(series_t *series, const float_rule_t rules[],
                                      size_t rule_count, fault_t *fault)
{
    float_rule_t *own = memory_zeroed(rule_count, sizeof *own);
    for (size_t i = 0; i < rule_count; i++)
        own[i] = rules[i];
    series = series_show_floats(series, own, rule_count, fault);
    for (size_t i = 0; series != NULL && i < rule_count; i++) {
        if (!own[i].has_matched) {
            fault_set(fault, VERDICT_ERROR, "%s: '%s' matches no column that could hold hex",
                      series->name, own[i].glob);
            series_close(series);
            series = NULL;
        }
    }
    memory_free(own);
    return series;
}
