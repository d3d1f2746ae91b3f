/* A race as telemetry: a row for each tick and car. A row is the tick columns (tick, car and
 * time_s), the car columns and, if asked for, the whole state as it is stored. */
#ifndef FORMATS_TELEMETRY_TELEMETRY_H
#define FORMATS_TELEMETRY_TELEMETRY_H

#include "formats/telemetry/car_columns.h"

enum {
    TICK_COLUMN_COUNT = 3,
    MAX_TELEMETRY_VALUES = TICK_COLUMN_COUNT + CAR_COLUMN_COUNT + MAX_SLOTS
};

void tick_columns_add(table_t *table);
void tick_columns_fill(int64_t row[TICK_COLUMN_COUNT], int64_t tick, int32_t car);

typedef struct {
    const setup_t *setup;
    const layout_t *raw; /* or NULL */
    track_cursor_t centrelines[MAX_CARS];
    int64_t row[MAX_TELEMETRY_VALUES];
} telemetry_t;

void telemetry_add_columns(table_t *table, const telemetry_t *telemetry);

/* Returns a row that lasts until the next call. States must come in order. */
const int64_t *telemetry_fill_row(telemetry_t *telemetry, const state_t *state, int32_t car);

#endif
