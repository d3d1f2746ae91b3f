#include "formats/io/csv_rows.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <string.h>

void csv_rows_open(csv_rows_t *rows, line_reader_t *lines, char separator)
{
    *rows = (csv_rows_t){.lines = lines, .separator = separator};
    line_reader_rewind(lines);
    csv_init(&rows->parser, 0);
    csv_set_realloc_func(&rows->parser, memory_resize);
    csv_set_free_func(&rows->parser, memory_free);
    csv_set_delim(&rows->parser, (unsigned char)separator);
}

void csv_rows_close(csv_rows_t *rows)
{
    csv_free(&rows->parser);
    bytes_free(&rows->unquoted);
    memory_free(rows->cells);
}

void csv_rows_skip_lines(csv_rows_t *rows, size_t count)
{
    for (; count != 0 && line_reader_next(rows->lines, &(fault_t){0}); count--)
        rows->line++;
}

static bool is_a_space(char character)
{
    return character == ' ' || character == '\t';
}

/* Cuts text into cells where it lies. Returns whether any holds anything. */
static bool split(csv_rows_t *rows, char *text, size_t size, char separator)
{
    bool is_filled = false;
    for (const char *last = text + size; text <= last;) {
        char *end = memchr(text, separator, (size_t)(last - text));
        end = end != NULL ? end : text + (last - text);
        char *next = end + 1;
        while (text < end && is_a_space(*text))
            text++;
        while (text < end && is_a_space(end[-1]))
            end--;
        *end = '\0';
        if (rows->cell_count == rows->cell_capacity)
            rows->cells = memory_grow(rows->cells, &rows->cell_capacity, rows->cell_count + 1,
                                      sizeof *rows->cells);
        rows->cells[rows->cell_count++] = text;
        is_filled |= text != end;
        text = next;
    }
    return is_filled;
}

static void take_cell(void *cell, size_t size, void *context)
{
    csv_rows_t *rows = context;
    bytes_add(&rows->unquoted, cell, size);
    bytes_add_number(&rows->unquoted, 0, 1);
}

static void take_row(int terminator, void *context)
{
    (void)terminator;
    ((csv_rows_t *)context)->is_ready = true;
}

/* Goes on to later lines while a quote is open. */
static bool unquote_row(csv_rows_t *rows, fault_t *fault)
{
    line_reader_t *lines = rows->lines;
    rows->unquoted.size = 0;
    rows->is_ready = false;
    size_t row_bytes = 0;
    do {
        row_bytes += lines->size + 1;
        if (row_bytes > ((size_t)MAX_LINE_MIB << 20) + 1)
            return FAIL(fault,
                        "%s:%zu: a row is longer than the limit of %d MiB; is a quote left open?",
                        lines->name, rows->first_line, MAX_LINE_MIB);
        lines->line[lines->size] = '\n';
        csv_parse(&rows->parser, lines->line, lines->size + 1, take_cell, take_row, rows);
        lines->line[lines->size] = '\0';
    } while (!rows->is_ready && line_reader_next(lines, fault));
    return rows->is_ready ||
           (fault->verdict == VERDICT_OK &&
            FAIL(fault, "%s:%zu: a quote is never closed", lines->name, rows->first_line));
}

bool csv_rows_is_at_comment(const csv_rows_t *rows)
{
    const char *line = rows->lines->line;
    return line[0] == '#' &&
           (line[1] == ' ' || (rows->separator != 0 && strchr(line, rows->separator) == NULL));
}

bool csv_rows_split_line(csv_rows_t *rows, fault_t *fault)
{
    line_reader_t *lines = rows->lines;
    bool is_filled = false;
    rows->cell_count = 0;
    rows->first_line = rows->line = lines->number;
    if (memchr(lines->line, '"', lines->size) == NULL)
        is_filled = split(rows, lines->line, lines->size, rows->separator);
    else if (unquote_row(rows, fault))
        is_filled = split(rows, (char *)rows->unquoted.data, rows->unquoted.size - 1, '\0');
    else
        return false;
    rows->cell_count = is_filled ? rows->cell_count : 0;
    rows->line = lines->number;
    rows->lacks_line_end = lines->lacks_line_end;
    return true;
}

bool csv_rows_next(csv_rows_t *rows, fault_t *fault)
{
    for (rows->cell_count = 0; rows->cell_count == 0;) {
        if (!line_reader_next(rows->lines, fault))
            return false;
        rows->first_line = rows->line = rows->lines->number;
        const bool is_skipped = rows->skips_comments && csv_rows_is_at_comment(rows);
        if (!is_skipped && !csv_rows_split_line(rows, fault))
            return false;
    }
    return true;
}

static bool is_a_formula(const char *text)
{
    text += strspn(text, "'");
    return *text != '\0' && strchr("=+-@\t\r", *text) != NULL;
}

const char *csv_rows_text(const csv_rows_t *rows, size_t index)
{
    const char *cell = csv_rows_cell(rows, index);
    return cell + (*cell == '\'' && is_a_formula(cell));
}

void csv_put_text(FILE *file, const char *text)
{
    char *guarded = memory_format("%s%s", is_a_formula(text) ? "'" : "", text);
    if (*guarded == '#' || strpbrk(guarded, ",;|\"\t\r\n") != NULL)
        csv_fwrite(file, guarded, strlen(guarded));
    else
        fputs(guarded, file);
    memory_free(guarded);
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
