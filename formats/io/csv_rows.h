/* Splits CSV text into rows of cells, through libcsv, and keeps count of lines. */
#ifndef FORMATS_IO_CSV_ROWS_H
#define FORMATS_IO_CSV_ROWS_H

#include "formats/io/bytes.h"

#include <csv.h>

typedef struct {
    size_t line; /* on which the row ends, from 1 */
    size_t cell_count;
    const char *problem; /* why csv_rows_next stopped, or NULL at the end */

    struct csv_parser parser;
    const uint8_t *next, *end;
    bytes_t text;
    size_t *starts;
    size_t start_capacity;
    bool is_ready;
} csv_rows_t;

/* Skips a byte order mark. `text` must outlive the rows. */
void csv_rows_open(csv_rows_t *rows, const bytes_t *text, char separator);
void csv_rows_close(csv_rows_t *rows);

/* Moves to the next row that holds anything. */
bool csv_rows_next(csv_rows_t *rows);

/* Without the spaces around it; empty past the end of the row. */
const char *csv_rows_cell(const csv_rows_t *rows, size_t index);

#endif
