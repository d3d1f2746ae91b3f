#include "formats/io/csv_rows.h"

#include "formats/io/memory.h"

#include <stdlib.h>
#include <string.h>

void csv_rows_open(csv_rows_t *rows, const bytes_t *text, char separator)
{
    static const uint8_t mark[] = {0xEF, 0xBB, 0xBF};
    *rows = (csv_rows_t){.next = text->data, .end = text->data + text->size};
    if (text->size >= sizeof mark && memcmp(text->data, mark, sizeof mark) == 0)
        rows->next += sizeof mark;
    csv_init(&rows->parser, 0);
    csv_set_delim(&rows->parser, (unsigned char)separator);
}

void csv_rows_close(csv_rows_t *rows)
{
    csv_free(&rows->parser);
    bytes_free(&rows->text);
    free(rows->starts);
}

static void take_cell(void *cell, size_t size, void *context)
{
    csv_rows_t *rows = context;
    const char *text = cell;
    /* libcsv trims only the cells that have no quotes. */
    for (; size != 0 && *text == ' '; size--)
        text++;
    while (size != 0 && text[size - 1] == ' ')
        size--;
    rows->starts = memory_grow(rows->starts, &rows->start_capacity, rows->cell_count + 1,
                               sizeof *rows->starts);
    rows->starts[rows->cell_count++] = rows->text.size;
    bytes_add(&rows->text, text, size);
    bytes_add_number(&rows->text, 0, 1);
}

static void take_row(int terminator, void *context)
{
    (void)terminator;
    csv_rows_t *rows = context;
    rows->is_ready = rows->text.size > rows->cell_count;
    if (!rows->is_ready)
        rows->cell_count = rows->text.size = 0;
}

static size_t line_bytes(const uint8_t *start, const uint8_t *end)
{
    const uint8_t *at = start;
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    if (end - at >= 2 && at[0] == '\r' && at[1] == '\n')
        at++;
    return (size_t)(at - start) + (at < end);
}

bool csv_rows_next(csv_rows_t *rows)
{
    enum { MAX_ROW_BYTES = 1 << 20 };
    rows->cell_count = rows->text.size = 0;
    rows->is_ready = false;
    for (size_t row_bytes = 0; !rows->is_ready && rows->next < rows->end;) {
        const size_t size = line_bytes(rows->next, rows->end);
        rows->line++;
        row_bytes = (rows->parser.entry_pos != 0 || rows->cell_count != 0 ? row_bytes : 0) + size;
        if (memchr(rows->next, 0, size) != NULL)
            rows->problem = "not UTF-8 text; save it as CSV in UTF-8";
        else if (row_bytes > MAX_ROW_BYTES)
            rows->problem = "a row is longer than the limit of 1 MiB; is a quote left open?";
        else if (csv_parse(&rows->parser, rows->next, size, take_cell, take_row, rows) != size)
            rows->problem = csv_strerror(csv_error(&rows->parser));
        if (rows->problem != NULL)
            return false;
        rows->next += size;
    }
    if (!rows->is_ready) {
        csv_set_opts(&rows->parser, CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(&rows->parser, take_cell, take_row, rows) != 0)
            rows->problem = "a quote is never closed";
    }
    return rows->is_ready;
}

const char *csv_rows_cell(const csv_rows_t *rows, size_t index)
{
    return index < rows->cell_count ? (const char *)rows->text.data + rows->starts[index] : "";
}
