#include "formats/telemetry/telemetry.h"

enum { MICROS_PER_SECOND = 1000000 };

void stamp_add_columns(table_t *table)
{
    table_add_fixed(table, "tick", "", 1);
    table_add_fixed(table, "car", "", 1);
    table_add_fixed(table, "time_s", "s", MICROS_PER_SECOND);
}

void stamp_take(int64_t row[STAMP_VALUES], int64_t tick, int32_t car)
{
    row[0] = tick;
    row[1] = car;
    row[2] = (tick * MICROS_PER_SECOND + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;
}

void telemetry_add_columns(table_t *table, const telemetry_t *telemetry)
{
    stamp_add_columns(table);
    sample_add_columns(table);
    if (telemetry->raw != NULL)
        table_add_layout(table, telemetry->raw, COLUMN_STATE);
    table_make_raw(table, STAMP_VALUES + SAMPLE_VALUES);
}

const int64_t *telemetry_take(telemetry_t *telemetry, const state_t *state, int32_t car)
{
    int64_t *row = telemetry->row;
    stamp_take(row, state->race.tick, car);
    sample_take(row + STAMP_VALUES, &telemetry->surveys[car], telemetry->setup, state, car);
    for (size_t i = 0; telemetry->raw != NULL && i < telemetry->raw->count; i++)
        row[STAMP_VALUES + SAMPLE_VALUES + i] = slot_get(&telemetry->raw->slots[i], state);
    return row;
}
