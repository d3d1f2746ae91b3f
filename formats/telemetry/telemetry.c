#include "formats/telemetry/telemetry.h"

enum { MICROS_PER_SECOND = 1000000 };

void tick_columns_add(table_t *table)
{
    table_add_fixed(table, "tick", "", 1);
    table_add_fixed(table, "car", "", 1);
    table_add_fixed(table, "time_s", "s", MICROS_PER_SECOND);
}

void tick_columns_fill(int64_t row[TICK_COLUMN_COUNT], int64_t tick, int32_t car)
{
    row[0] = tick;
    row[1] = car;
    row[2] = (tick * MICROS_PER_SECOND + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;
}

void telemetry_add_columns(table_t *table, const telemetry_t *telemetry)
{
    tick_columns_add(table);
    car_columns_add(table);
    if (telemetry->raw != NULL)
        table_add_layout(table, telemetry->raw, COLUMN_STATE);
    table_make_raw(table, TICK_COLUMN_COUNT + CAR_COLUMN_COUNT);
}

const int64_t *telemetry_fill_row(telemetry_t *telemetry, const state_t *state, int32_t car)
{
    int64_t *row = telemetry->row;
    tick_columns_fill(row, state->race.tick, car);
    car_columns_fill(row + TICK_COLUMN_COUNT, &telemetry->centrelines[car], telemetry->setup, state,
                     car);
    for (size_t i = 0; telemetry->raw != NULL && i < telemetry->raw->count; i++)
        row[TICK_COLUMN_COUNT + CAR_COLUMN_COUNT + i] = slot_get(&telemetry->raw->slots[i], state);
    return row;
}
