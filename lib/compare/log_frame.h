/* The rows of one tick, held in memory. */
#ifndef LIB_COMPARE_LOG_FRAME_H
#define LIB_COMPARE_LOG_FRAME_H

#include "formats/series/series.h"

typedef struct {
    size_t width;
    const column_t *key;     /* NULL keeps the file's order */
    bool has_text_keys;      /* otherwise the key is a column of integers */
    bool has_hex_keys;       /* text that is equal however its digits are padded */
    const column_t *watched; /* whose spelling is kept; or NULL */
} frame_layout_t;

typedef struct {
    int64_t key_number; /* with no key, its place; with a key of text, that text's length */
    size_t place;       /* in the file's order */
    bool lacks_line_end;

    /* log_frame_finish sets these. */
    const int64_t *values;
    const char *key_text; /* NULL unless keys are text */
    const char *spelling;
} frame_row_t;

/* Zero it to begin. */
typedef struct {
    int64_t tick;
    frame_row_t *rows;
    size_t count, capacity;
    bytes_t values, texts;
} log_frame_t;

void log_frame_start(log_frame_t *frame, int64_t tick);

/* Adds the series' current row. */
void log_frame_add(log_frame_t *frame, const frame_layout_t *layout, const series_t *series);

/* After the last row has been added, since the buffers move as they grow. */
void log_frame_finish(log_frame_t *frame, const frame_layout_t *layout);

/* Rows that share a key keep their order. */
void log_frame_sort(log_frame_t *frame);

void log_frame_free(log_frame_t *frame);

static inline size_t log_frame_bytes(const log_frame_t *frame)
{
    return frame->values.size + frame->texts.size + frame->count * sizeof *frame->rows;
}

/* As strcmp does. */
int frame_row_compare_keys(const frame_row_t *a, const frame_row_t *b);

/* The same for rows of the same key, and almost never for others. */
uint64_t frame_row_key_hash(const frame_row_t *row);

/* The first row with another's key, or NULL. */
const frame_row_t *log_frame_find(const log_frame_t *frame, const frame_row_t *like);

#endif
