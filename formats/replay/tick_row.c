#include "formats/replay/tick_row.h"

#include "engine/race/race.h"

#include <xxhash.h>

enum { GROUP = 4 }; /* compilers do a loop of so many values at once */

/* Slots that follow each other in memory are copied together. */
static void find_runs(slot_runs_t *runs, const layout_t *layout)
{
    runs->count = 0;
    for (size_t i = 0, expected = SIZE_MAX; i < layout->count; i++) {
        const size_t index = layout->slots[i].offset_bytes / sizeof(int32_t);
        if (index != expected)
            runs->items[runs->count++] = (slot_run_t){(uint16_t)index, 0};
        runs->items[runs->count - 1].count++;
        expected = index + 1;
    }
}

void row_shape_for(row_shape_t *shape, const setup_t *setup)
{
    state_input_layout(&shape->inputs, setup);
    state_layout(&shape->state, setup);
    find_runs(&shape->input_runs, &shape->inputs);
    find_runs(&shape->state_runs, &shape->state);
    for (size_t i = 0; i < shape->state.count; i++) {
        shape->lows[i] = shape->state.slots[i].field->min;
        shape->highs[i] = shape->state.slots[i].field->max;
    }
}

void row_add_columns(table_t *table, const row_shape_t *shape, bool is_lean)
{
    static const column_t check = {
        .role = COLUMN_CHECK, .numerator = 1, .denominator = 1, .name = "check"};
    table_add_layout(table, &shape->inputs, COLUMN_INPUT);
    if (is_lean)
        table_add(table, &check);
    else
        table_add_layout(table, &shape->state, COLUMN_STATE);
}

/* Returns the end of what it filled. */
static int64_t *pack_runs(int64_t *restrict values, const slot_runs_t *runs,
                          const int32_t *restrict fields)
{
    for (const slot_run_t *run = runs->items; run < runs->items + runs->count; run++) {
        const int32_t *field = &fields[run->first];
        size_t left = run->count;
        for (; left >= GROUP; left -= GROUP, values += GROUP, field += GROUP) {
            for (size_t i = 0; i < GROUP; i++)
                values[i] = field[i];
        }
        for (; left > 0; left--)
            *values++ = *field++;
    }
    return values;
}

void row_pack(int64_t row[], const row_shape_t *shape, const input_t inputs[], const state_t *state)
{
    pack_runs(pack_runs(row, &shape->input_runs, (const int32_t *)inputs), &shape->state_runs,
              (const int32_t *)state);
}

bool row_unpack(void *object, const layout_t *layout, const int64_t values[])
{
    uint64_t lost = 0;
    for (size_t i = 0; i < layout->count; i++) {
        lost |= (uint64_t)(values[i] ^ (int32_t)values[i]);
        slot_set(&layout->slots[i], object, (int32_t)values[i]);
    }
    return lost == 0;
}

/* Its top bit is set if a value is out of range. */
static inline uint64_t excess(int64_t value, int64_t low, int64_t high)
{
    return ((uint64_t)value - (uint64_t)low) | ((uint64_t)high - (uint64_t)value);
}

bool row_state_is_in_range(const row_shape_t *shape, const int64_t row[])
{
    const int64_t *values = row + shape->inputs.count;
    uint64_t bits[2] = {0, 0};
    size_t done = 0;
    for (; done + 2 <= shape->state.count; done += 2) {
        for (size_t i = 0; i < 2; i++)
            bits[i] |= excess(values[done + i], shape->lows[done + i], shape->highs[done + i]);
    }
    if (done < shape->state.count)
        bits[0] |= excess(values[done], shape->lows[done], shape->highs[done]);
    return (bits[0] | bits[1]) >> 63 == 0;
}

void row_unpack_state(state_t *state, const row_shape_t *shape, const int64_t row[])
{
    const int64_t *values = row + shape->inputs.count;
    const slot_runs_t *runs = &shape->state_runs;
    for (const slot_run_t *run = runs->items; run < runs->items + runs->count; run++) {
        int32_t *field = (int32_t *)state + run->first;
        size_t left = run->count;
        for (; left >= GROUP; left -= GROUP, values += GROUP, field += GROUP) {
            for (size_t i = 0; i < GROUP; i++)
                field[i] = (int32_t)values[i];
        }
        for (; left > 0; left--)
            *field++ = (int32_t)*values++;
    }
}

bool row_holds_state(const row_shape_t *shape, const int64_t row[], const state_t *state)
{
    const int64_t *values = row + shape->inputs.count;
    const slot_runs_t *runs = &shape->state_runs;
    int64_t differing[GROUP] = {0};
    int64_t rest = 0;
    for (const slot_run_t *run = runs->items; run < runs->items + runs->count; run++) {
        const int32_t *field = (const int32_t *)state + run->first;
        size_t left = run->count;
        for (; left >= GROUP; left -= GROUP, values += GROUP, field += GROUP) {
#pragma GCC unroll 4
            for (size_t i = 0; i < GROUP; i++)
                differing[i] |= values[i] ^ field[i];
        }
        for (; left > 0; left--)
            rest |= *values++ ^ *field++;
    }
    return (rest | differing[0] | differing[1] | differing[2] | differing[3]) == 0;
}

uint64_t row_hash(uint64_t hash, const int64_t values[], size_t count)
{
    uint64_t words[MAX_RACE_NUMBERS];
    words[0] = 0;
    /* A log's row may be longer, and is then taken in parts. */
    for (;; values += MAX_RACE_NUMBERS, count -= MAX_RACE_NUMBERS) {
        const size_t part = count < MAX_RACE_NUMBERS ? count : MAX_RACE_NUMBERS;
        const bool must_swap = little_endian_64(1) != 1;
        for (size_t i = 0; must_swap && i < part; i++)
            words[i] = little_endian_64((uint64_t)values[i]);
        hash = XXH3_64bits_withSeed(must_swap ? (const void *)words : values, part * sizeof *words,
                                    hash);
        if (part == count)
            return hash;
    }
}
