#include "formats/series/log_columns.h"

#include "formats/io/decimal.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/journal/cell.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Zero is the state before any row. */
typedef struct {
    bool has_gap, has_fraction;
    bool has_non_float;    /* a value that no float holds */
    bool has_long_decimal; /* one that would take many digits as a double */
    bool has_double;       /* one that no float is printed as */
    double last;
} channel_survey_t;

static void survey_value(channel_survey_t *survey, double value)
{
    survey->has_gap |= isnan(value);
    if (isnan(value) || value == survey->last)
        return;
    const bool is_float = fabs(value) <= FLT_MAX && (float)value == value;
    survey->last = value;
    survey->has_non_float |= !is_float;
    survey->has_fraction = survey->has_fraction || value != floor(value);
    survey->has_double = survey->has_double || (!is_float && !decimal_spells_float(value));
    survey->has_long_decimal =
        survey->has_long_decimal ||
        (is_float && value != 0 && decimal_from_double(value, &(decimal_t){0}) == 0);
}

void table_add_uniquely(table_t *table, const column_t *column)
{
    enum { NUMBER_BYTES = 8 };
    column_t named = *column;
    const int stem_size =
        (int)text_fitting_length(column->name, sizeof column->name - NUMBER_BYTES);
    /* A second try goes by its place, so that many of one name cost no more than a few. */
    for (size_t number = 2; table_find(table, named.name) >= 0;
         number = number < table->count ? table->count + 1 : number + 1)
        snprintf(named.name, sizeof named.name, "%.*s %u", stem_size, column->name,
                 (unsigned)(uint16_t)number);
    table_add(table, &named);
}

static void add_column(table_t *table, const log_channel_t *channel, const channel_survey_t *survey)
{
    const bool is_float = !survey->has_non_float && survey->has_long_decimal;
    column_t column = {.type = is_float ? COLUMN_FLOAT : COLUMN_REAL,
                       .numerator = 1,
                       .denominator = 1,
                       .flags = (survey->has_gap ? COLUMN_HAS_GAPS : 0U) |
                                (survey->has_fraction ? 0U : COLUMN_HAS_NO_FRACTION) |
                                (survey->has_double ? COLUMN_HAS_DOUBLES : 0U)};
    memcpy(column.name, channel->name, sizeof column.name);
    memcpy(column.unit, channel->unit, sizeof column.unit);
    table_add_uniquely(table, &column);
}

bool log_columns_add(table_t *table, log_extent_t *extent, channel_log_t *log, fault_t *fault)
{
    channel_survey_t *surveys = memory_zeroed(1 + log->channel_count, sizeof *surveys);
    fault_t ending = {0};
    *extent = (log_extent_t){0};
    for (channel_log_rewind(log, NULL); channel_log_next(log, &ending); extent->row_count++) {
        extent->last_s = log->time_s;
        survey_value(&surveys[0], log->time_s);
        for (size_t i = 0; i < log->channel_count; i++)
            survey_value(&surveys[1 + i], log->values[i]);
    }
    add_column(table, &(log_channel_t){"time_s", "s", 0}, &surveys[0]);
    for (size_t i = 0; i < log->channel_count; i++)
        add_column(table, &log->channels[i], &surveys[1 + i]);
    memory_free(surveys);
    const bool has_rows = extent->row_count != 0;
    /* A file that was cut short says so when its rows get there again. */
    if (!fault_is_benign(&ending) || (!has_rows && ending.verdict != VERDICT_OK))
        return FAIL_WITH(fault, &ending);
    return has_rows || FAIL(fault, "%s: there are no rows in it", log->name);
}

void log_cell_set(const column_t *column, int64_t row[], double value)
{
    if (isnan(value)) {
        row[column->place] = EMPTY_CELL;
    } else if (column->type == COLUMN_FLOAT) {
        uint32_t bits = 0;
        memcpy(&bits, &(float){(float)value}, sizeof bits);
        row[column->place] = bits;
    } else {
        cell_set_real(column, row, value);
    }
}

void log_columns_fill(int64_t row[], const table_t *table, const channel_log_t *log)
{
    log_cell_set(&table->columns[0], row, log->time_s);
    for (size_t i = 0; i < log->channel_count; i++)
        log_cell_set(&table->columns[1 + i], row, log->values[i]);
}
