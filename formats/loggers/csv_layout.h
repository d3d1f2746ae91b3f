/* Where the table of a logger's CSV begins. */
#ifndef FORMATS_LOGGERS_CSV_LAYOUT_H
#define FORMATS_LOGGERS_CSV_LAYOUT_H

#include "formats/loggers/text_readers.h"

#define NO_COLUMN SIZE_MAX

typedef struct {
    char separator;
    /* The line on which each of these rows starts, from 1; or 0. */
    size_t names_line, units_line, sources_line;
    size_t header_lines; /* how many come before the rows */
} csv_layout_t;

/* `time_column` is the user's choice, or NULL. */
bool csv_layout_find(csv_layout_t *layout, line_reader_t *lines, csv_dialect_t dialect,
                     const char *time_column, fault_t *fault);

/* Whether a cell is a number, a duration or a date. */
bool csv_cell_is_value(const char *cell);

#endif
