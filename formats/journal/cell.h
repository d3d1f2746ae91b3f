/* One column's value in a row. */
#ifndef FORMATS_JOURNAL_CELL_H
#define FORMATS_JOURNAL_CELL_H

#include "formats/io/json.h"
#include "formats/journal/table.h"

typedef struct {
    char text[MAX_TEXT_BYTES + 1];
} cell_text_t;

void cell_set_real(const column_t *column, int64_t row[], double value);

/* These must fit the column. */
void cell_set_bytes(const column_t *column, int64_t row[], const void *bytes, size_t size);

bool cell_is_empty(const column_t *column, const int64_t row[]);

/* In the column's unit. NaN for text and for an empty cell. */
double cell_value(const column_t *column, const int64_t row[]);

/* The same, but digits that were taken for a hash, such as 00016667, are a number. */
double cell_measure(const column_t *column, const int64_t row[]);

/* With just enough digits that different values read differently. A NaN other than the usual one
 * shows its bits. */
cell_text_t cell_text(const column_t *column, const int64_t row[]);

/* An empty cell is null. What JSON has no number for is a string. */
json_t *cell_json(const column_t *column, const int64_t row[]);

#endif
