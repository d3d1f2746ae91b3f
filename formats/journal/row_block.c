#include "formats/journal/row_block.h"

#include "formats/io/memory.h"

#include <string.h>

/* How a column is stored in one block: two bits each. */
enum {
    CODING_STILL,  /* nothing: the value holds */
    CODING_STEADY, /* nothing: the value goes on changing as it last did */
    CODING_FIRST,  /* the change in the value, for each row */
    CODING_SECOND, /* the change in that change, for each row */
    CODINGS_PER_BYTE = 4,
    MAX_VARINT_BYTES = 10,
    /* Most columns change seldom, so the encoder passes over stretches of this many rows. */
    STRETCH_ROWS = 12,
    GROUP_COLUMNS = 8,
};

void row_block_create(row_block_t *block, size_t column_count)
{
    *block = (row_block_t){.column_count = column_count};
    block->rows = memory_zeroed(column_count * MAX_BLOCK_ROWS, sizeof *block->rows);
    block->still_rows = memory_zeroed(column_count, sizeof *block->still_rows);
    block->histories = memory_zeroed(column_count, sizeof *block->histories);
}

void row_block_free(row_block_t *block)
{
    memory_free(block->rows);
    memory_free(block->histories);
    memory_free(block->still_rows);
}

/* Returns its end. */
static inline uint8_t *put_varint(uint8_t *room, uint64_t difference)
{
    uint64_t bits = zigzag(difference);
    for (; bits >= 0x80; bits >>= 7)
        *room++ = (uint8_t)(bits | 0x80);
    *room = (uint8_t)bits;
    return room + 1;
}

static inline uint64_t take_varint(cursor_t *payload)
{
    uint64_t bits = 0;
    if (payload->left != 0 && *payload->next < 0x80) {
        payload->left--;
        return unzigzag(*payload->next++);
    }
    for (unsigned shift = 0; payload->left != 0 && shift < 64; shift += 7) {
        const uint8_t byte = *payload->next++;
        payload->left--;
        bits |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return unzigzag(bits);
    }
    payload->failed = true;
    return 0;
}

/* Roughly what a difference costs once compressed: nothing for zero, and more as it grows. */
static unsigned cost_bits(uint64_t difference)
{
    return (68 - (unsigned)__builtin_clzll(zigzag(difference) | 1)) * (difference != 0);
}

/* Some rows of one column. */
typedef struct {
    int64_t *first;
    size_t count, stride;
} column_cells_t;

static column_cells_t cells_of(const row_block_t *block, size_t column, size_t first_row)
{
    return (column_cells_t){&block->rows[first_row * block->column_count + column],
                            block->row_count - first_row, block->column_count};
}

_Static_assert(MAX_BLOCK_ROWS / STRETCH_ROWS < 64, "a bit for each stretch");

/* For some neighbouring columns: a bit for each stretch in which a value is not the one before. */
static inline __attribute__((always_inline)) void find_changing(uint64_t masks[GROUP_COLUMNS],
                                                                const row_block_t *block,
                                                                size_t column, size_t width,
                                                                size_t first_row)
{
    const column_cells_t cells = cells_of(block, column, first_row);
    for (size_t start = 0; start < cells.count; start += STRETCH_ROWS) {
        const size_t end = start + STRETCH_ROWS < cells.count ? start + STRETCH_ROWS : cells.count;
        uint64_t before[GROUP_COLUMNS];
        uint64_t differing[GROUP_COLUMNS] = {0};
        for (size_t k = 0; k < width; k++)
            before[k] = start == 0 ? block->histories[column + k].value
                                   : (uint64_t)cells.first[(start - 1) * cells.stride + k];
        for (size_t i = start; i < end; i++) {
#pragma GCC unroll 8
            for (size_t k = 0; k < width; k++)
                differing[k] |= (uint64_t)cells.first[i * cells.stride + k] ^ before[k];
        }
        for (size_t k = 0; k < width; k++)
            masks[k] |= (uint64_t)(differing[k] != 0) << start / STRETCH_ROWS;
    }
}

/* The first row of the next stretch that is marked, from one on; or `count`. */
static size_t next_marked(uint64_t mask, size_t row, size_t count)
{
    const uint64_t rest = mask >> row / STRETCH_ROWS;
    const size_t next = rest != 0 ? row + STRETCH_ROWS * (size_t)__builtin_ctzll(rest) : count;
    return next < count ? next : count;
}

/* Says how a column is best stored. Outside the `busy` stretches, both differences are zero. */
static unsigned choose_coding(column_cells_t cells, column_history_t history, uint64_t busy)
{
    unsigned first_bits = 0;
    unsigned second_bits = 0;
    for (size_t i = next_marked(busy, 0, cells.count); i < cells.count;
         i = next_marked(busy, i, cells.count)) {
        for (const size_t end = i + STRETCH_ROWS; i < end && i < cells.count; i++) {
            const uint64_t value = (uint64_t)cells.first[i * cells.stride];
            const uint64_t delta = value - history.value;
            first_bits += cost_bits(delta);
            second_bits += cost_bits(delta - history.delta);
            history = (column_history_t){value, delta};
        }
    }
    if (first_bits == 0)
        return CODING_STILL;
    if (second_bits == 0)
        return CODING_STEADY;
    return first_bits <= second_bits ? CODING_FIRST : CODING_SECOND;
}

/* Returns the history after it. */
static column_history_t add_differences(bytes_t *payload, column_cells_t cells,
                                        column_history_t history, uint64_t busy, unsigned coding)
{
    const uint64_t carried = coding == CODING_SECOND ? UINT64_MAX : 0;
    uint8_t *room = bytes_room(payload, cells.count * MAX_VARINT_BYTES);
    for (size_t i = 0; i < cells.count;) {
        const size_t zeros = next_marked(busy, i, cells.count) - i;
        if (zeros != 0)
            memset(room, 0, zeros);
        room += zeros;
        i += zeros;
        for (const size_t end = i + STRETCH_ROWS; i < end && i < cells.count; i++) {
            const uint64_t value = (uint64_t)cells.first[i * cells.stride];
            const uint64_t delta = value - history.value;
            room = put_varint(room, delta - (history.delta & carried));
            history = (column_history_t){value, delta};
        }
    }
    payload->size = (size_t)(room - payload->data);
    return history;
}

/* Returns its coding. */
static unsigned encode_column(bytes_t *payload, column_cells_t cells, column_history_t *history,
                              uint64_t changing)
{
    /* A second difference is not yet zero in the row after a change. */
    const uint64_t busy = changing | changing << 1 | (history->delta != 0);
    const unsigned coding = choose_coding(cells, *history, busy);
    if (coding >= CODING_FIRST)
        *history = add_differences(payload, cells, *history, busy, coding);
    else if (coding == CODING_STEADY)
        history->value += cells.count * history->delta;
    else if (cells.count != 0)
        history->delta = 0;
    return coding;
}

static size_t coding_bytes(const row_block_t *block)
{
    return (block->column_count + CODINGS_PER_BYTE - 1) / CODINGS_PER_BYTE;
}

void row_block_encode(row_block_t *block, bool is_key, bytes_t *payload)
{
    bytes_add_number(payload, block->row_count, 2);
    for (size_t column = 0; is_key && column < block->column_count; column++) {
        block->histories[column] = (column_history_t){.value = (uint64_t)block->rows[column]};
        const uint8_t *end =
            put_varint(bytes_room(payload, MAX_VARINT_BYTES), block->histories[column].value);
        payload->size = (size_t)(end - payload->data);
    }
    const size_t codings_at = payload->size;
    memset(bytes_room(payload, coding_bytes(block)), 0, coding_bytes(block));
    payload->size += coding_bytes(block);

    uint64_t masks[GROUP_COLUMNS];
    for (size_t column = 0; column < block->column_count; column++) {
        const size_t left = block->column_count - column;
        if (column % GROUP_COLUMNS == 0) {
            memset(masks, 0, sizeof masks);
            /* With a fixed width, compilers do several columns at once. */
            if (left >= GROUP_COLUMNS)
                find_changing(masks, block, column, GROUP_COLUMNS, is_key);
            else
                find_changing(masks, block, column, left, is_key);
        }
        const unsigned coding =
            encode_column(payload, cells_of(block, column, is_key), &block->histories[column],
                          masks[column % GROUP_COLUMNS]);
        payload->data[codings_at + column / CODINGS_PER_BYTE] |=
            (uint8_t)(coding << column % CODINGS_PER_BYTE * 2);
    }
}

/* Most columns hold still for block after block, and their cells are then right already. */
static void decode_still_column(row_block_t *block, size_t column, size_t first_row)
{
    column_history_t *history = &block->histories[column];
    const column_cells_t cells = cells_of(block, column, 0);
    const int64_t value = (int64_t)history->value;
    history->delta = block->row_count > first_row ? 0 : history->delta;
    if (block->still_rows[column] >= cells.count && *cells.first == value)
        return;
    for (size_t i = 0; i < cells.count; i++)
        cells.first[i * cells.stride] = value;
    block->still_rows[column] = (uint16_t)cells.count;
}

static void decode_column(row_block_t *block, size_t column, size_t first_row, unsigned coding,
                          cursor_t *payload)
{
    const column_cells_t cells = cells_of(block, column, first_row);
    const uint64_t carried = coding != CODING_FIRST ? UINT64_MAX : 0;
    /* Copies, which a compiler knows that writing a cell cannot change. */
    column_history_t history = block->histories[column];
    cursor_t rest = *payload;
    for (size_t i = 0; i < cells.count; i++) {
        history.delta =
            (history.delta & carried) + (coding != CODING_STEADY ? take_varint(&rest) : 0);
        history.value += history.delta;
        cells.first[i * cells.stride] = (int64_t)history.value;
    }
    *payload = rest;
    block->histories[column] = history;
    block->still_rows[column] = 0;
}

bool row_block_decode(row_block_t *block, bool is_key, cursor_t *payload)
{
    block->row_count = (size_t)cursor_number(payload, 2);
    if (block->row_count == 0 || block->row_count > MAX_BLOCK_ROWS)
        return false;
    for (size_t column = 0; is_key && column < block->column_count; column++) {
        block->histories[column] = (column_history_t){.value = take_varint(payload)};
        if (block->rows[column] != (int64_t)block->histories[column].value)
            block->still_rows[column] = 0;
        block->rows[column] = (int64_t)block->histories[column].value;
    }
    const uint8_t *codings = cursor_take(payload, coding_bytes(block));
    for (size_t column = 0; codings != NULL && column < block->column_count; column++) {
        const unsigned coding =
            codings[column / CODINGS_PER_BYTE] >> column % CODINGS_PER_BYTE * 2 & 3;
        if (coding == CODING_STILL)
            decode_still_column(block, column, is_key);
        else
            decode_column(block, column, is_key, coding, payload);
    }
    return cursor_is_spent(payload);
}
