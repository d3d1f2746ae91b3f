#include "formats/journal/slab.h"

#include "formats/io/memory.h"

#include <stdlib.h>
#include <string.h>

/* How a column is stored in one slab: two bits each. */
enum {
    CODING_STILL,  /* nothing: the value holds */
    CODING_STEADY, /* nothing: the value goes on changing as it last did */
    CODING_FIRST,  /* the change in the value, for each row */
    CODING_SECOND, /* the change in that change, for each row */
    CODINGS_PER_BYTE = 4,
    MAX_VARINT_BYTES = 10,
};

void slab_create(slab_t *slab, size_t column_count)
{
    *slab = (slab_t){.column_count = column_count,
                     .rows = memory_zeroed(column_count * MAX_SLAB_ROWS, sizeof *slab->rows),
                     .trends = memory_zeroed(column_count, sizeof *slab->trends)};
}

void slab_free(slab_t *slab)
{
    memory_free(slab->rows);
    memory_free(slab->trends);
}

/* Small differences of either sign become small numbers. */
static uint64_t zigzag(uint64_t difference)
{
    return difference << 1 ^ (0 - (difference >> 63));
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
            return bits >> 1 ^ (0 - (bits & 1));
    }
    payload->failed = true;
    return 0;
}

/* Roughly what a difference costs once compressed: nothing for zero, and more as it grows. */
static unsigned cost_bits(uint64_t difference)
{
    return difference == 0 ? 0 : 68 - (unsigned)__builtin_clzll(zigzag(difference));
}

static unsigned choose_coding(const slab_t *slab, size_t column, size_t first_row)
{
    trend_t trend = slab->trends[column];
    unsigned first_bits = 0;
    unsigned second_bits = 0;
    for (size_t row = first_row; row < slab->row_count; row++) {
        const uint64_t value = (uint64_t)slab_row(slab, row)[column];
        const uint64_t delta = value - trend.value;
        first_bits += cost_bits(delta);
        second_bits += cost_bits(delta - trend.delta);
        trend = (trend_t){value, delta};
    }
    if (first_bits == 0)
        return CODING_STILL;
    if (second_bits == 0)
        return CODING_STEADY;
    return first_bits <= second_bits ? CODING_FIRST : CODING_SECOND;
}

static size_t coding_bytes(const slab_t *slab)
{
    return (slab->column_count + CODINGS_PER_BYTE - 1) / CODINGS_PER_BYTE;
}

void slab_encode(slab_t *slab, bool is_key, bytes_t *payload)
{
    bytes_add_number(payload, slab->row_count, 2);
    for (size_t column = 0; is_key && column < slab->column_count; column++) {
        slab->trends[column] = (trend_t){.value = (uint64_t)slab->rows[column]};
        add_varint(payload, slab->trends[column].value);
    }
    const size_t codings_at = payload->size;
    memset(bytes_room(payload, coding_bytes(slab)), 0, coding_bytes(slab));
    payload->size += coding_bytes(slab);

    for (size_t column = 0; column < slab->column_count; column++) {
        const unsigned coding = choose_coding(slab, column, is_key);
        payload->data[codings_at + column / CODINGS_PER_BYTE] |=
            (uint8_t)(coding << column % CODINGS_PER_BYTE * 2);
        trend_t *trend = &slab->trends[column];
        for (size_t row = is_key; row < slab->row_count; row++) {
            const uint64_t value = (uint64_t)slab_row(slab, row)[column];
            const uint64_t delta = value - trend->value;
            if (coding >= CODING_FIRST)
                add_varint(payload, coding == CODING_FIRST ? delta : delta - trend->delta);
            *trend = (trend_t){value, delta};
        }
    }
}

static void decode_column(slab_t *slab, size_t column, size_t first_row, unsigned coding,
                          cursor_t *payload)
{
    trend_t trend = slab->trends[column];
    const size_t stride = slab->column_count;
    const size_t end = slab->row_count * stride;
    for (size_t at = first_row * stride + column; at < end; at += stride) {
        const uint64_t stored = coding >= CODING_FIRST ? take_varint(payload) : 0;
        const bool carries_on = coding == CODING_STEADY || coding == CODING_SECOND;
        trend.delta = stored + (carries_on ? trend.delta : 0);
        trend.value += trend.delta;
        slab->rows[at] = (int64_t)trend.value;
    }
    slab->trends[column] = trend;
}

bool slab_decode(slab_t *slab, bool is_key, cursor_t *payload)
{
    slab->row_count = (size_t)cursor_number(payload, 2);
    if (slab->row_count == 0 || slab->row_count > MAX_SLAB_ROWS)
        return false;
    for (size_t column = 0; is_key && column < slab->column_count; column++) {
        slab->trends[column] = (trend_t){.value = take_varint(payload)};
        slab->rows[column] = (int64_t)slab->trends[column].value;
    }
    const uint8_t *codings = cursor_take(payload, coding_bytes(slab));
    for (size_t column = 0; codings != NULL && column < slab->column_count; column++) {
        const unsigned coding =
            codings[column / CODINGS_PER_BYTE] >> column % CODINGS_PER_BYTE * 2 & 3;
        decode_column(slab, column, is_key, coding, payload);
    }
    return cursor_is_spent(payload);
}
