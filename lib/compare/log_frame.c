#include "lib/compare/log_frame.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

void log_frame_start(log_frame_t *frame, int64_t tick)
{
    frame->tick = tick;
    frame->count = frame->values.size = frame->texts.size = 0;
}

/* Returns its length, by which keys are ordered first, so that 9 comes before 10. */
static int64_t add_key_text(log_frame_t *frame, const frame_layout_t *layout, const int64_t row[])
{
    cell_text_t cell = cell_text(layout->key, row);
    const char *text = cell.text;
    const char *digits = layout->has_hex_keys ? text_hex_digits(text) : NULL;
    if (digits != NULL) {
        for (char *at = cell.text; *at != '\0'; at++)
            *at = (char)tolower((unsigned char)*at);
        for (text = digits; text[0] == '0' && text[1] != '\0';)
            text++;
    }
    bytes_add(&frame->texts, text, strlen(text) + 1);
    return (int64_t)strlen(text);
}

void log_frame_add(log_frame_t *frame, const frame_layout_t *layout, const series_t *series)
{
    frame_row_t row = {(int64_t)frame->count, frame->count,
                       .lacks_line_end = series->lacks_line_end};
    if (layout->key != NULL)
        row.key_number = layout->has_text_keys ? add_key_text(frame, layout, series->row)
                                               : series->row[layout->key->place];
    if (layout->watched != NULL) {
        const cell_text_t spelling = series_spelling(series, layout->watched);
        bytes_add(&frame->texts, spelling.text, strlen(spelling.text) + 1);
    }
    bytes_add(&frame->values, series->row, layout->width * sizeof *series->row);
    frame->rows = memory_grow(frame->rows, &frame->capacity, frame->count + 1, sizeof row);
    frame->rows[frame->count++] = row;
}

static const char *take_text(const char **next)
{
    const char *text = *next;
    *next += strlen(text) + 1;
    return text;
}

void log_frame_finish(log_frame_t *frame, const frame_layout_t *layout)
{
    const char *text = (const char *)frame->texts.data;
    for (size_t i = 0; i < frame->count; i++) {
        frame_row_t *row = &frame->rows[i];
        row->values = (const int64_t *)frame->values.data + i * layout->width;
        row->key_text = layout->has_text_keys ? take_text(&text) : NULL;
        row->spelling = layout->watched != NULL ? take_text(&text) : NULL;
    }
}

int frame_row_compare_keys(const frame_row_t *a, const frame_row_t *b)
{
    if (a->key_number != b->key_number)
        return a->key_number < b->key_number ? -1 : 1;
    return a->key_text != NULL ? strcmp(a->key_text, b->key_text) : 0;
}

uint64_t frame_row_key_hash(const frame_row_t *row)
{
    return row->key_text != NULL ? XXH3_64bits(row->key_text, (size_t)row->key_number)
                                 : (uint64_t)row->key_number;
}

static int by_key(const void *first, const void *second)
{
    const frame_row_t *a = first;
    const frame_row_t *b = second;
    const int order = frame_row_compare_keys(a, b);
    return order != 0 ? order : (a->place > b->place) - (a->place < b->place);
}

void log_frame_sort(log_frame_t *frame)
{
    size_t sorted = 1;
    while (sorted < frame->count && by_key(&frame->rows[sorted - 1], &frame->rows[sorted]) < 0)
        sorted++;
    if (sorted < frame->count)
        qsort(frame->rows, frame->count, sizeof *frame->rows, by_key);
}

const frame_row_t *log_frame_find(const log_frame_t *frame, const frame_row_t *like)
{
    for (size_t i = 0; i < frame->count; i++) {
        if (frame_row_compare_keys(&frame->rows[i], like) == 0)
            return &frame->rows[i];
    }
    return NULL;
}

void log_frame_free(log_frame_t *frame)
{
    memory_free(frame->rows);
    bytes_free(&frame->values);
    bytes_free(&frame->texts);
}
