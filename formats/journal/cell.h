/* One column's value in a row. */
#ifndef FORMATS_JOURNAL_CELL_H
#define FORMATS_JOURNAL_CELL_H

#include "formats/io/json.h"
#include "formats/journal/table.h"

typedef struct {
    char text[MAX_TEXT_BYTES + 1];
} cell_text_t;

void cell_set_real(const column_t *column, int64_t row[], double value);

/* The text must fit the column. */
void cell_set_text(const column_t *column, int64_t row[], const char *text);

/* In the column's unit. NaN for text and for an empty cell. */
double cell_value(const column_t *column, const int64_t row[]);

/* The same, but digits that were taken for a hash, such as 00016667, are a number. */
double cell_measure(const column_t *column, const int64_t row[]);

/* With just enough digits that different values read differently. */
cell_text_t cell_text(const column_t *column, const int64_t row[]);

/* An empty cell is null. JSON has no NaN or infinity, so those are strings. */
json_t *cell_json(const column_t *column, const int64_t row[]);

/* Whether two cells hold exactly the same: 0 and -0 do not, and two NaNs do. So do two spellings
 * of a hash. */
bool cells_are_equal(const column_t *column_a, const int64_t row_a[], const column_t *column_b,
                     const int64_t row_b[]);

#endif
