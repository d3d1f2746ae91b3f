/* Gives a series' rows with those of each tick in the order of a key column, so that two files can
 * be matched in one pass whatever order their writers used. It holds one tick at a time. */
#ifndef LIB_COMPARE_ORDERED_ROWS_H
#define LIB_COMPARE_ORDERED_ROWS_H

#include "formats/journal/cell.h"
#include "formats/series/series.h"

typedef struct {
    const int64_t *values;
    int64_t tick;
    int64_t index; /* in the file, from 0 */
    int64_t place; /* among the rows of its tick, in the file's order */
    int64_t key_number;
    const char *key_text; /* NULL unless keys are compared as text */
    const char *spelling; /* of the watched column, as the file has it */
    bool lacks_line_end;
} ordered_row_t;

/* Fill in the first group, and zero the rest. */
typedef struct {
    series_t *series; /* at its first row */
    fault_t *fault;
    const column_t *key;     /* NULL keeps the file's order */
    bool has_text_keys;      /* otherwise the key is a column of integers */
    const column_t *watched; /* or NULL */

    const ordered_row_t *row; /* the current one; NULL at the end */
    cell_text_t last_cell;    /* of the row that lacks a line end, once that has been read */
    ordered_row_t *rows;
    size_t count, capacity, next;
    bytes_t values, texts;
} ordered_rows_t;

/* Moves to the first row, and then to each next. */
void ordered_rows_next(ordered_rows_t *rows);
void ordered_rows_free(ordered_rows_t *rows);

/* As strcmp does, for the keys of two rows. */
int ordered_rows_compare_keys(const ordered_row_t *a, const ordered_row_t *b);

#endif
