#include "lib/compare/ordered_rows.h"

#include "formats/io/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_TICK_MIB = 512 };

int ordered_rows_compare_keys(const ordered_row_t *a, const ordered_row_t *b)
{
    if (a->key_text != NULL)
        return strcasecmp(a->key_text, b->key_text);
    return (a->key_number > b->key_number) - (a->key_number < b->key_number);
}

/* Rows that share a key keep their order. */
static int by_key(const void *first, const void *second)
{
    const ordered_row_t *a = first;
    const ordered_row_t *b = second;
    const int order = ordered_rows_compare_keys(a, b);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

static void keep_text(ordered_rows_t *rows, const char *text)
{
    bytes_add(&rows->texts, text, strlen(text) + 1);
}

static void keep_row(ordered_rows_t *rows, int64_t place)
{
    const series_t *series = rows->series;
    rows->rows = memory_grow(rows->rows, &rows->capacity, rows->count + 1, sizeof *rows->rows);
    rows->rows[rows->count++] =
        (ordered_row_t){.tick = series->tick,
                        .index = series->row_count - 1,
                        .place = place,
                        .key_number = rows->key != NULL ? series->row[rows->key->place] : place,
                        .lacks_line_end = series->lacks_line_end};
    bytes_add(&rows->values, series->row, series->table.width * sizeof *series->row);
    if (series->lacks_line_end && series->unended_column != NULL)
        rows->last_cell = series_spelling(series, series->unended_column);
    if (rows->has_text_keys)
        keep_text(rows, cell_text(rows->key, series->row).text);
    if (rows->watched != NULL)
        keep_text(rows, series_spelling(series, rows->watched).text);
}

static const char *take_text(const char **next)
{
    const char *text = *next;
    *next += strlen(text) + 1;
    return text;
}

/* Only now, since the buffers move as they grow. */
static void point_into_buffers(ordered_rows_t *rows)
{
    const char *text = (const char *)rows->texts.data;
    for (size_t i = 0; i < rows->count; i++) {
        ordered_row_t *row = &rows->rows[i];
        row->values = (const int64_t *)rows->values.data + i * rows->series->table.width;
        row->key_text = rows->has_text_keys ? take_text(&text) : NULL;
        row->spelling = rows->watched != NULL ? take_text(&text) : NULL;
    }
}

static bool is_within_limit(const ordered_rows_t *rows)
{
    series_t *series = rows->series;
    series->has_ended = rows->values.size + rows->texts.size + rows->count * sizeof *rows->rows >
                        (size_t)MAX_TICK_MIB << 20;
    return !series->has_ended ||
           FAIL(rows->fault, "%s: tick %" PRId64 " holds more than the limit of %d MiB",
                series->name, series->tick, MAX_TICK_MIB);
}

static void read_tick(ordered_rows_t *rows)
{
    series_t *series = rows->series;
    const int64_t tick = series->tick;
    int64_t place = rows->row != NULL && rows->row->tick == tick ? rows->row->place + 1 : 0;
    rows->count = rows->next = rows->values.size = rows->texts.size = 0;
    do
        keep_row(rows, place++);
    while (series_next(series, rows->fault) && rows->key != NULL && series->tick == tick &&
           is_within_limit(rows));
    point_into_buffers(rows);
    qsort(rows->rows, rows->count, sizeof *rows->rows, by_key);
}

void ordered_rows_next(ordered_rows_t *rows)
{
    if (rows->next == rows->count && !rows->series->has_ended)
        read_tick(rows);
    rows->row = rows->next < rows->count ? &rows->rows[rows->next++] : NULL;
}

void ordered_rows_free(ordered_rows_t *rows)
{
    memory_free(rows->rows);
    bytes_free(&rows->values);
    bytes_free(&rows->texts);
}
