/* In a block, each column is a straight line, and each row's height above it in as many bits as the
 * highest needs: a byte for that number, the line's base and any rise as varints, and the bits. */
#include "lib/ghosts/packed_rows.h"

#include "formats/io/memory.h"

#include <string.h>

enum { BLOCK_ROWS = 64, HAS_RISE = 0x80, WORD_BYTES = 8, MOST_LINE_BYTES = 21 };

typedef struct {
    int64_t base, rise; /* over a whole block */
    unsigned bits;
} line_t;

static int64_t line_at(const line_t *line, size_t row)
{
    return line->base + line->rise * (int64_t)row / BLOCK_ROWS;
}

static line_t fit_line(const int64_t values[], size_t count, int64_t rise)
{
    const line_t through_zero = {.rise = rise};
    int64_t low = values[0];
    int64_t high = low;
    for (size_t row = 1; row < count; row++) {
        const int64_t height = values[row] - line_at(&through_zero, row);
        low = height < low ? height : low;
        high = height > high ? height : high;
    }
    return (line_t){low, rise,
                    high != low ? 64 - (unsigned)__builtin_clzll((uint64_t)(high - low)) : 0};
}

static uint64_t load_word(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return little_endian_64(word);
}

static void put_signed(uint8_t **next, int64_t value)
{
    uint64_t rest = zigzag((uint64_t)value);
    for (; rest >= 0x80; rest >>= 7)
        *(*next)++ = (uint8_t)(rest | 0x80);
    *(*next)++ = (uint8_t)rest;
}

static inline int64_t take_signed(const uint8_t **next)
{
    uint64_t bits = **next & 0x7FU;
    for (unsigned shift = 7; *(*next)++ >= 0x80; shift += 7)
        bits |= (uint64_t)(**next & 0x7F) << shift;
    return (int64_t)unzigzag(bits);
}

static void pack_column(bytes_t *bytes, const int64_t values[], size_t count)
{
    line_t line = {.base = values[0]};
    if (memcmp(values, values + 1, (count - 1) * sizeof *values) != 0) {
        const line_t level = fit_line(values, count, 0);
        line = fit_line(values, count,
                        (values[count - 1] - values[0]) * BLOCK_ROWS / (int64_t)(count - 1));
        line = line.bits < level.bits ? line : level;
    }
    const size_t size = line.bits * BLOCK_ROWS / 8;
    uint8_t *next = bytes_room(bytes, MOST_LINE_BYTES + size + WORD_BYTES);
    *next++ = (uint8_t)(line.bits | (line.rise != 0 ? HAS_RISE : 0));
    put_signed(&next, line.base);
    if (line.rise != 0)
        put_signed(&next, line.rise);
    bytes->size = (size_t)(next - bytes->data) + size;
    uint64_t word = 0;
    for (size_t row = 0, held = 0; line.bits != 0 && row < count; row++) {
        word |= (uint64_t)(values[row] - line_at(&line, row)) << held;
        memcpy(next, &(uint64_t){little_endian_64(word)}, sizeof word);
        held += line.bits;
        next += held / 8;
        word >>= held / 8 * 8;
        held %= 8;
    }
}

static void pack_block(packed_rows_t *rows)
{
    const size_t block = (rows->count - 1) / BLOCK_ROWS;
    rows->block_starts = memory_grow(rows->block_starts, &rows->block_capacity, block + 1,
                                     sizeof *rows->block_starts);
    rows->block_starts[block] = rows->bytes.size;
    for (size_t column = 0; column < rows->width; column++)
        pack_column(&rows->bytes, &rows->pending[column * BLOCK_ROWS],
                    rows->count - block * BLOCK_ROWS);
}

void packed_rows_add(packed_rows_t *rows, const int64_t row[])
{
    if (rows->pending == NULL)
        rows->pending = memory_zeroed(rows->width * BLOCK_ROWS, sizeof *rows->pending);
    for (size_t column = 0; column < rows->width; column++)
        rows->pending[column * BLOCK_ROWS + rows->count % BLOCK_ROWS] = row[column];
    if (++rows->count % BLOCK_ROWS == 0)
        pack_block(rows);
}

void packed_rows_finish(packed_rows_t *rows)
{
    if (rows->count % BLOCK_ROWS != 0)
        pack_block(rows);
    memory_free(rows->pending);
    rows->pending = NULL;
    /* Bits are read a word at a time, which may run past the last of them. */
    rows->bytes.capacity = rows->bytes.size + WORD_BYTES;
    rows->bytes.data = memory_resize(rows->bytes.data, rows->bytes.capacity);
}

void packed_rows_get(const packed_rows_t *rows, size_t index, int64_t row[])
{
    const uint8_t *next = rows->bytes.data + rows->block_starts[index / BLOCK_ROWS];
    const size_t in_block = index % BLOCK_ROWS;
    for (size_t column = 0; column < rows->width; column++) {
        const unsigned form = *next++;
        line_t line = {take_signed(&next), .bits = form % HAS_RISE};
        if (form & HAS_RISE)
            line.rise = take_signed(&next);
        const size_t bit = in_block * line.bits;
        const uint64_t height =
            load_word(next + bit / 8) >> bit % 8 & ((UINT64_C(1) << line.bits) - 1);
        row[column] = line_at(&line, in_block) + (int64_t)height;
        next += line.bits * BLOCK_ROWS / 8;
    }
}

void packed_rows_free(packed_rows_t *rows)
{
    bytes_free(&rows->bytes);
    memory_free(rows->block_starts);
    memory_free(rows->pending);
}
