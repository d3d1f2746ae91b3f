/* A run of rows, stored column by column as first or second differences. */
#ifndef FORMATS_JOURNAL_ROW_BLOCK_H
#define FORMATS_JOURNAL_ROW_BLOCK_H

#include "formats/io/bytes.h"

enum { MAX_BLOCK_ROWS = 600 };

/* What a column carries from one block to the next. Arithmetic wraps, so any value is exact. */
typedef struct {
    uint64_t value, delta;
} column_history_t;

typedef struct {
    size_t column_count;
    size_t row_count;
    int64_t *rows;
    column_history_t *histories;
    uint16_t *still_rows; /* for each column: how many rows decoding has left with one value */
} row_block_t;

void row_block_create(row_block_t *block, size_t column_count);
void row_block_free(row_block_t *block);

static inline int64_t *row_block_row(const row_block_t *block, size_t index)
{
    return block->rows + index * block->column_count;
}

/* A key block opens with its first row in full, and so depends on nothing before it. Decoded rows
 * must not be written to. */
void row_block_encode(row_block_t *block, bool is_key, bytes_t *payload);
bool row_block_decode(row_block_t *block, bool is_key, cursor_t *payload);

#endif
