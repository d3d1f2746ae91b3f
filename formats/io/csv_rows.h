/* Splits CSV text into rows of cells. A row with a quote in it goes through libcsv. */
#ifndef FORMATS_IO_CSV_ROWS_H
#define FORMATS_IO_CSV_ROWS_H

#include "formats/io/line_reader.h"

#include <csv.h>

typedef struct {
    size_t first_line, line; /* on which the row starts and ends, from 1 */
    const char **cells;      /* without the spaces around them */
    size_t cell_count;
    bool lacks_line_end; /* the file stops in the row's last cell */
    bool skips_comments; /* for the caller to set */

    line_reader_t *lines;
    char separator;
    size_t cell_capacity;
    struct csv_parser parser;
    bytes_t unquoted; /* the cells that libcsv has given, each with a zero after it */
    bool is_ready;
} csv_rows_t;

/* Starts from the first line. A separator of 0 gives one column. */
void csv_rows_open(csv_rows_t *rows, line_reader_t *lines, char separator);
void csv_rows_close(csv_rows_t *rows);

/* Passes over lines without reading them as CSV, so that a quote in one does no harm. */
void csv_rows_skip_lines(csv_rows_t *rows, size_t count);

/* Moves to the next row that holds anything. A comment is a line that starts with '#' and a space,
 * or that starts with '#' and lacks the separator. At the end it returns false, with a fault unless
 * the file is whole. */
bool csv_rows_next(csv_rows_t *rows, fault_t *fault);

/* The two halves of that, for a caller that reads the lines itself. A row that holds nothing is
 * given no cells. */
bool csv_rows_is_at_comment(const csv_rows_t *rows);
bool csv_rows_split_line(csv_rows_t *rows, fault_t *fault);

/* Empty past the end of the row. */
static inline const char *csv_rows_cell(const csv_rows_t *rows, size_t index)
{
    return index < rows->cell_count ? rows->cells[index] : "";
}

/* Writes a cell of text, after an apostrophe if a spreadsheet would take it for a formula. */
void csv_put_text(FILE *file, const char *text);

/* The same with control characters spelt out, for CSV that may go to a terminal. */
void csv_put_shown_text(FILE *file, const char *text);

/* A cell without that apostrophe. */
const char *csv_rows_text(const csv_rows_t *rows, size_t index);

#endif
