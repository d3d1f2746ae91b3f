#include "formats/io/csv_rows.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <errno.h>
#include <string.h>

enum { MAX_ROW_BYTES = 1 << 20 };

void csv_rows_open(csv_rows_t *rows, FILE *file, char separator)
{
    *rows = (csv_rows_t){.file = file};
    rewind(file);
    csv_init(&rows->parser, 0);
    csv_set_realloc_func(&rows->parser, memory_resize);
    csv_set_free_func(&rows->parser, memory_free);
    csv_set_delim(&rows->parser, (unsigned char)separator);
}

void csv_rows_close(csv_rows_t *rows)
{
    csv_free(&rows->parser);
    memory_free(rows->line_text);
    bytes_free(&rows->text);
    memory_free(rows->starts);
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

/* Reads as far as LF, CR or CRLF, or just past the limit. Returns how many bytes that was. */
static size_t read_line(csv_rows_t *rows)
{
    size_t size = 0;
    int byte = 0;
    while (byte != '\n' && byte != '\r' && size <= MAX_ROW_BYTES &&
           (byte = getc_unlocked(rows->file)) != EOF) {
        if (size == rows->line_capacity)
            rows->line_text = memory_grow(rows->line_text, &rows->line_capacity, size + 1, 1);
        rows->line_text[size++] = (uint8_t)byte;
    }
    if (byte == '\r' && (byte = getc_unlocked(rows->file)) != '\n')
        ungetc(byte, rows->file);
    return size;
}

void csv_rows_skip_lines(csv_rows_t *rows, size_t count)
{
    for (; count != 0 && read_line(rows) != 0; count--)
        rows->line++;
}

static bool is_a_comment(csv_rows_t *rows, const uint8_t *line, size_t size)
{
    const unsigned char separator = csv_get_delim(&rows->parser);
    return size != 0 && line[0] == '#' &&
           ((size > 1 && line[1] == ' ') ||
            (separator != 0 && memchr(line, separator, size) == NULL));
}

/* Any row may have one, since files are joined end to end. */
static size_t byte_order_mark_size(const uint8_t *line, size_t size)
{
    return size >= 3 && memcmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool csv_rows_next(csv_rows_t *rows)
{
    rows->cell_count = rows->text.size = 0;
    rows->is_ready = rows->lacks_line_end = false;
    for (size_t row_bytes = 0, size = 0; !rows->is_ready && (size = read_line(rows)) != 0;) {
        const bool starts_row = rows->parser.entry_pos == 0 && rows->cell_count == 0;
        const size_t mark_size = starts_row ? byte_order_mark_size(rows->line_text, size) : 0;
        const uint8_t *line = rows->line_text + mark_size;
        rows->line++;
        rows->first_line = starts_row ? rows->line : rows->first_line;
        row_bytes = (starts_row ? 0 : row_bytes) + size;
        size -= mark_size;
        if (memchr(line, 0, size) != NULL)
            rows->problem = "not UTF-8 text; save it as CSV in UTF-8";
        else if (row_bytes > MAX_ROW_BYTES)
            rows->problem = "a row is longer than the limit of 1 MiB; is a quote left open?";
        else if (starts_row && rows->skips_comments && is_a_comment(rows, line, size))
            continue;
        else if (csv_parse(&rows->parser, line, size, take_cell, take_row, rows) != size)
            rows->problem = csv_strerror(csv_error(&rows->parser));
        if (rows->problem != NULL)
            return false;
    }
    if (ferror(rows->file)) {
        rows->problem = strerror(errno);
        return false;
    }
    if (!rows->is_ready) {
        csv_set_opts(&rows->parser, CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(&rows->parser, take_cell, take_row, rows) != 0)
            rows->problem = "a quote is never closed";
        rows->lacks_line_end = rows->is_ready;
    }
    return rows->is_ready;
}

const char *csv_rows_cell(const csv_rows_t *rows, size_t index)
{
    return index < rows->cell_count ? (const char *)rows->text.data + rows->starts[index] : "";
}

static bool is_a_formula(const char *text)
{
    text += strspn(text, "'");
    return *text != '\0' && strchr("=+-@\t\r", *text) != NULL;
}

void csv_put_shown_text(FILE *file, const char *text)
{
    char *shown = NULL;
    size_t size = 0;
    FILE *memory = memory_require(open_memstream(&shown, &size));
    text_show(memory, text);
    fclose(memory);
    csv_put_text(file, shown);
    memory_free(shown);
}

const char *csv_rows_text(const csv_rows_t *rows, size_t index)
{
    const char *cell = csv_rows_cell(rows, index);
    return cell + (*cell == '\'' && is_a_formula(cell));
}

void csv_put_text(FILE *file, const char *text)
{
    char *guarded = memory_format("%s%s", is_a_formula(text) ? "'" : "", text);
    if (strpbrk(guarded, ",;|\"\t\r\n") != NULL)
        csv_fwrite(file, guarded, strlen(guarded));
    else
        fputs(guarded, file);
    memory_free(guarded);
}
