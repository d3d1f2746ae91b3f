/* A slab: a run of rows, stored column by column as first or second differences. */
#ifndef FORMATS_JOURNAL_SLAB_H
#define FORMATS_JOURNAL_SLAB_H

#include "formats/io/bytes.h"

enum { MAX_SLAB_ROWS = 600 };

/* What a column carries from one slab to the next. Arithmetic wraps, so any value is exact. */
typedef struct {
    uint64_t value, delta;
} trend_t;

typedef struct {
    size_t column_count;
    size_t row_count;
    int64_t *rows;
    trend_t *trends;
} slab_t;

void slab_create(slab_t *slab, size_t column_count);
void slab_free(slab_t *slab);

static inline int64_t *slab_row(const slab_t *slab, size_t index)
{
    return slab->rows + index * slab->column_count;
}

/* A key slab opens with its first row in full, and so depends on nothing before it. */
void slab_encode(slab_t *slab, bool is_key, bytes_t *payload);
bool slab_decode(slab_t *slab, bool is_key, cursor_t *payload);

#endif
