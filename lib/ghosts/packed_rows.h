/* Rows of numbers, packed into few bits. Any row can be read directly, and reading changes nothing,
 * so threads share them freely. */
#ifndef LIB_GHOSTS_PACKED_ROWS_H
#define LIB_GHOSTS_PACKED_ROWS_H

#include "formats/io/bytes.h"

/* Set the width and zero the rest to begin. */
typedef struct {
    size_t width; /* in columns */
    size_t count;
    bytes_t bytes;
    size_t *block_starts;
    size_t block_capacity;
    int64_t *pending; /* too few rows for a block yet, column by column */
} packed_rows_t;

/* Each value must fit 32 signed bits. */
void packed_rows_add(packed_rows_t *rows, const int64_t row[]);

/* Call it after the last row is added, and before any is read. */
void packed_rows_finish(packed_rows_t *rows);

void packed_rows_get(const packed_rows_t *rows, size_t index, int64_t row[]);
void packed_rows_free(packed_rows_t *rows);

#endif
