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
    uint16_t first, count; /* in 32-bit fields */
} slot_run_t;

typedef struct {
    size_t count;
    slot_run_t items[MAX_SLOTS];
} slot_runs_t;

typedef struct {
    layout_t inputs, state;
    slot_runs_t input_runs, state_runs;        /* the same slots */
    int64_t lows[MAX_SLOTS], highs[MAX_SLOTS]; /* the ranges of the state's */
} row_shape_t;

void row_shape_for(row_shape_t *shape, const setup_t *setup);
void row_add_columns(table_t *table, const row_shape_t *shape, bool is_lean);

void row_pack(int64_t row[], const row_shape_t *shape, const input_t inputs[],
              const state_t *state);

/* Fills in the slots of a layout. Fails on a value that does not fit 32 bits. */
bool row_unpack(void *object, const layout_t *layout, const int64_t values[]);

/* Quicker ways to do that and to check it, for the state in a whole row. */
bool row_state_is_in_range(const row_shape_t *shape, const int64_t row[]);
void row_unpack_state(state_t *state, const row_shape_t *shape, const int64_t row[]);

/* Whether row_pack would give the state in this row. */
bool row_holds_state(const row_shape_t *shape, const int64_t row[], const state_t *state);

/* Extends the hash of a race's states by one more. It starts at zero. */
uint64_t row_hash(uint64_t hash, const int64_t values[], size_t count);

static inline int64_t row_lean_check(uint64_t hash)
{
    return (int64_t)(hash & UINT32_MAX);
}

#endif
