/* A tick of a race as a row: every car's input, then the state that those inputs led to. */
#ifndef FORMATS_REPLAY_TICK_ROW_H
#define FORMATS_REPLAY_TICK_ROW_H

#include "engine/state/state.h"
#include "formats/journal/table.h"

enum {
    MAX_ROW_VALUES = MAX_CARS * sizeof(input_t) / sizeof(int32_t) + MAX_SLOTS,
    /* A lean replay has the inputs and one more column, which is renewed this often. */
    LEAN_CHECK_TICKS = 60,
};

typedef struct {
    layout_t inputs, state;
} row_shape_t;

void row_shape_for(row_shape_t *shape, const setup_t *setup);
void row_add_columns(table_t *table, const row_shape_t *shape, bool is_lean);

void row_pack(int64_t row[], const row_shape_t *shape, const input_t inputs[],
              const state_t *state);

/* Fills in the slots of a layout. Fails on a value that does not fit 32 bits. */
bool row_unpack(void *object, const layout_t *layout, const int64_t values[]);

/* Extends the hash of a race's states by one more. It starts at zero. */
uint64_t row_hash(uint64_t hash, const int64_t values[], size_t count);

static inline int64_t row_lean_check(uint64_t hash)
{
    return (int64_t)(hash & UINT32_MAX);
}

#endif
