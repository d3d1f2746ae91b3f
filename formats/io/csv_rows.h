/* Splits CSV text into rows of cells, through libcsv, and keeps count of lines. */
#ifndef FORMATS_IO_CSV_ROWS_H
#define FORMATS_IO_CSV_ROWS_H

#include "formats/io/bytes.h"

#include <csv.h>

typedef struct {
    size_t first_line, line; /* on which the row starts and ends, from 1 */
    size_t cell_count;
    const char *problem; /* why csv_rows_next stopped, or NULL at the end */
    bool lacks_line_end; /* the file stops in the row's last cell */
    bool skips_comments; /* for the caller to set */

    struct csv_parser parser;
    FILE *file;
    uint8_t *line_text;
    size_t line_capacity;
    bytes_t text;
    size_t *starts;
    size_t start_capacity;
    bool is_ready;
} csv_rows_t;

/* Starts from the top of a file, which stays the caller's. A separator of 0 gives one column. */
void csv_rows_open(csv_rows_t *rows, FILE *file, char separator);
void csv_rows_close(csv_rows_t *rows);

/* Passes over lines without reading them as CSV, so that a quote in one does no harm. */
void csv_rows_skip_lines(csv_rows_t *rows, size_t count);

/* Moves to the next row that holds anything. A comment is a line that starts with '#' and a space,
 * or that starts with '#' and lacks the separator. */
bool csv_rows_next(csv_rows_t *rows);

/* Without the spaces around it; empty past the end of the row. */
const char *csv_rows_cell(const csv_rows_t *rows, size_t index);

/* Writes a cell of text, after an apostrophe if a spreadsheet would take it for a formula. */
void csv_put_text(FILE *file, const char *text);

/* The same with control characters spelt out, for CSV that may go to a terminal. */
void csv_put_shown_text(FILE *file, const char *text);

/* A cell without that apostrophe. */
const char *csv_rows_text(const csv_rows_t *rows, size_t index);

#endif
