#include "formats/io/cell_picker.h"

#include "formats/io/memory.h"

#include <stdint.h>
#include <string.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

typedef struct picked_cell {
    size_t column;
    char *start, *end;
} picked_cell_t;

void cell_picker_set(cell_picker_t *picker, const bool is_picked[], size_t width)
{
    cell_picker_free(picker);
    picker->cells = memory_zeroed(width + 1, sizeof *picker->cells);
    picker->picks = memory_zeroed(width + 1, sizeof *picker->picks);
    for (size_t column = 0; column < width; column++) {
        if (is_picked[column])
            picker->picks[picker->pick_count++].column = column;
    }
}

void cell_picker_free(cell_picker_t *picker)
{
    memory_free(picker->cells);
    memory_free(picker->picks);
    *picker = (cell_picker_t){0};
}

/* A word with 1 in each byte that is the separator, and 0 in the others. */
static uint64_t flag_separators(const char *text, char separator)
{
    const uint64_t low_bits = EACH_BYTE * 0x7F;
    uint64_t word = 0;
    memcpy(&word, text, sizeof word);
    word ^= EACH_BYTE * (uint8_t)separator;
    return ~(((word & low_bits) + low_bits) | word | low_bits) >> 7;
}

/* The place after so many separators, or NULL. Most of a wide row goes by in blocks. */
static char *skip_cells(char *text, const char *end, char separator, size_t count)
{
    enum { BLOCK_BYTES = 32, FEW_CELLS = 4 };
    while (count >= FEW_CELLS && end - text >= BLOCK_BYTES) {
        uint64_t flags = 0;
        for (size_t i = 0; i < BLOCK_BYTES; i += sizeof flags)
            flags += flag_separators(text + i, separator);
        const size_t found = (size_t)(flags * EACH_BYTE >> 56);
        if (found >= count)
            break;
        count -= found;
        text += BLOCK_BYTES;
    }
    for (; count != 0 && text < end; text++)
        count -= *text == separator;
    return count == 0 ? text : NULL;
}

static void trim(picked_cell_t *cell)
{
    while (cell->start < cell->end && (*cell->start == ' ' || *cell->start == '\t'))
        cell->start++;
    while (cell->start < cell->end && (cell->end[-1] == ' ' || cell->end[-1] == '\t'))
        cell->end--;
}

/* Fails unless any quotes are just a pair around the cell. */
static bool unquote(picked_cell_t *cell)
{
    if (cell->end - cell->start >= 2 && *cell->start == '"' && cell->end[-1] == '"') {
        cell->start++;
        cell->end--;
        trim(cell);
    }
    return memchr(cell->start, '"', (size_t)(cell->end - cell->start)) == NULL;
}

static bool find_cell(picked_cell_t *cell, char *start, const char *end, char separator,
                      bool has_quotes)
{
    if (start == NULL)
        return false;
    cell->start = cell->end = start;
    while (cell->end < end && *cell->end != separator)
        cell->end++;
    trim(cell);
    return !has_quotes || unquote(cell);
}

bool cell_picker_cut(cell_picker_t *picker, char *line, size_t size, char separator,
                     size_t cell_count)
{
    /* Some writers quote every cell. The others quote one because of what it holds. */
    const bool has_quotes = *line == '"';
    if (!has_quotes && memchr(line, '"', size) != NULL)
        return false;
    const char *end = line + size;
    size_t column = 0;
    bool is_filled = false;
    for (picked_cell_t *cell = picker->picks; cell < picker->picks + picker->pick_count; cell++) {
        line = skip_cells(line, end, separator, cell->column - column);
        if (!find_cell(cell, line, end, separator, has_quotes))
            return false;
        is_filled |= cell->start != cell->end;
        line = cell->end;
        column = cell->column;
    }
    picked_cell_t last;
    line = skip_cells(line, end, separator, cell_count - 1 - column);
    if (!is_filled || !find_cell(&last, line, end, separator, has_quotes) ||
        memchr(line, separator, (size_t)(end - line)) != NULL)
        return false;
    for (size_t i = 0; i < picker->pick_count; i++) {
        *picker->picks[i].end = '\0';
        picker->cells[picker->picks[i].column] = picker->picks[i].start;
    }
    return true;
}

void cell_picker_take(cell_picker_t *picker, const char *const cells[], size_t count)
{
    for (size_t i = 0; i < picker->pick_count; i++) {
        const size_t column = picker->picks[i].column;
        picker->cells[column] = column < count ? cells[column] : "";
    }
}
