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
};

void row_block_create(row_block_t *block, size_t column_count)
{
    *block = (row_block_t){.column_count = column_count};
    block->rows = memory_zeroed(column_count * MAX_BLOCK_ROWS, sizeof *block->rows);
    block->histories = memory_zeroed(column_count, sizeof *block->histories);
}

void row_block_free(row_block_t *block)
{
    memory_free(block->rows);
    memory_free(block->histories);
}

static void add_varint(bytes_t *payload, uint64_t difference)
{
    uint8_t *room = bytes_room(payload, MAX_VARINT_BYTES);
    uint64_t bits = zigzag(difference);
    for (; bits >= 0x80; bits >>= 7, payload->size++)
        *room++ = (uint8_t)(bits | 0x80);
    *room = (uint8_t)bits;
    payload->size++;
}

static uint64_t take_varint(cursor_t *payload)
{
    uint64_t bits = 0;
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
    return difference == 0 ? 0 : 68 - (unsigned)__builtin_clzll(zigzag(difference));
}

static unsigned choose_coding(const row_block_t *block, size_t column, size_t first_row)
{
    column_history_t history = block->histories[column];
    unsigned first_bits = 0;
    unsigned second_bits = 0;
    for (size_t row = first_row; row < block->row_count; row++) {
        const uint64_t value = (uint64_t)row_block_row(block, row)[column];
        const uint64_t delta = value - history.value;
        first_bits += cost_bits(delta);
        second_bits += cost_bits(delta - history.delta);
        history = (column_history_t){value, delta};
    }
    if (first_bits == 0)
        return CODING_STILL;
    if (second_bits == 0)
        return CODING_STEADY;
    return first_bits <= second_bits ? CODING_FIRST : CODING_SECOND;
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
        add_varint(payload, block->histories[column].value);
    }
    const size_t codings_at = payload->size;
    memset(bytes_room(payload, coding_bytes(block)), 0, coding_bytes(block));
    payload->size += coding_bytes(block);

    for (size_t column = 0; column < block->column_count; column++) {
        const unsigned coding = choose_coding(block, column, is_key);
        payload->data[codings_at + column / CODINGS_PER_BYTE] |=
            (uint8_t)(coding << column % CODINGS_PER_BYTE * 2);
        column_history_t *history = &block->histories[column];
        for (size_t row = is_key; row < block->row_count; row++) {
            const uint64_t value = (uint64_t)row_block_row(block, row)[column];
            const uint64_t delta = value - history->value;
            if (coding >= CODING_FIRST)
                add_varint(payload, coding == CODING_FIRST ? delta : delta - history->delta);
            *history = (column_history_t){value, delta};
        }
    }
}

static void decode_column(row_block_t *block, size_t column, size_t first_row, unsigned coding,
                          cursor_t *payload)
{
    column_history_t history = block->histories[column];
    const size_t stride = block->column_count;
    const size_t end = block->row_count * stride;
    for (size_t at = first_row * stride + column; at < end; at += stride) {
        const uint64_t stored = coding >= CODING_FIRST ? take_varint(payload) : 0;
        const bool carries_on = coding == CODING_STEADY || coding == CODING_SECOND;
        history.delta = stored + (carries_on ? history.delta : 0);
        history.value += history.delta;
        block->rows[at] = (int64_t)history.value;
    }
    block->histories[column] = history;
}

bool row_block_decode(row_block_t *block, bool is_key, cursor_t *payload)
{
    block->row_count = (size_t)cursor_number(payload, 2);
    if (block->row_count == 0 || block->row_count > MAX_BLOCK_ROWS)
        return false;
    for (size_t column = 0; is_key && column < block->column_count; column++) {
        block->histories[column] = (column_history_t){.value = take_varint(payload)};
        block->rows[column] = (int64_t)block->histories[column].value;
    }
    const uint8_t *codings = cursor_take(payload, coding_bytes(block));
    for (size_t column = 0; codings != NULL && column < block->column_count; column++) {
        const unsigned coding =
            codings[column / CODINGS_PER_BYTE] >> column % CODINGS_PER_BYTE * 2 & 3;
        decode_column(block, column, is_key, coding, payload);
    }
    return cursor_is_spent(payload);
}
