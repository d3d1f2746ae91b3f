#include "formats/replay/tick_row.h"

#include "engine/race/race.h"

#include <xxhash.h>

void row_shape_for(row_shape_t *shape, const setup_t *setup)
{
    state_input_layout(&shape->inputs, setup);
    state_layout(&shape->state, setup);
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

void row_pack(int64_t row[], const row_shape_t *shape, const input_t inputs[], const state_t *state)
{
    for (size_t i = 0; i < shape->inputs.count; i++)
        *row++ = slot_get(&shape->inputs.slots[i], inputs);
    for (size_t i = 0; i < shape->state.count; i++)
        *row++ = slot_get(&shape->state.slots[i], state);
}

bool row_unpack(void *object, const layout_t *layout, const int64_t values[])
{
    bool fits = true;
    for (size_t i = 0; i < layout->count; i++) {
        fits &= values[i] == (int32_t)values[i];
        slot_set(&layout->slots[i], object, (int32_t)values[i]);
    }
    return fits;
}

uint64_t row_hash(uint64_t hash, const int64_t values[], size_t count)
{
    uint64_t words[MAX_RACE_NUMBERS];
    words[0] = 0;
    /* A log's row may be longer, and is then taken in parts. */
    for (;; values += MAX_RACE_NUMBERS, count -= MAX_RACE_NUMBERS) {
        const size_t part = count < MAX_RACE_NUMBERS ? count : MAX_RACE_NUMBERS;
        for (size_t i = 0; i < part; i++)
            words[i] = little_endian_64((uint64_t)values[i]);
        hash = XXH3_64bits_withSeed(words, part * sizeof *words, hash);
        if (part == count)
            return hash;
    }
}
