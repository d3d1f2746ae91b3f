/* A channel log's rows as those of a table: its time, and then each channel. */
#ifndef FORMATS_SERIES_LOG_COLUMNS_H
#define FORMATS_SERIES_LOG_COLUMNS_H

#include "formats/loggers/channel_log.h"

typedef struct {
    int64_t row_count;
    double last_s;
} log_extent_t;

/* Fills an empty table. It reads the rows, to learn what each channel holds, and fails if there are
 * none or one is damaged. */
bool log_columns_add(table_t *table, log_extent_t *extent, channel_log_t *log, fault_t *fault);

/* Adds a column, with a number after its name if that is taken. */
void table_add_uniquely(table_t *table, const column_t *column);

/* NaN gives an empty cell. */
void log_cell_set(const column_t *column, int64_t row[], double value);

void log_columns_fill(int64_t row[], const table_t *table, const channel_log_t *log);

#endif
