/* A race as telemetry: a row for each tick and car. A row is the tick columns (tick, car and
 * time_s), the car columns and, if asked for, the whole state as it is stored. */
#ifndef FORMATS_TELEMETRY_TELEMETRY_H
#define FORMATS_TELEMETRY_TELEMETRY_H

#include "engine/race/geometry.h"
#include "formats/journal/table.h"

/* X(permanent id, name, unit, stored steps in one unit) */
#define CAR_COLUMNS(X)           \
    X(1, x_m, "m", 1000)         \
    X(2, y_m, "m", 1000)         \
    X(3, z_m, "m", 1000)         \
    X(4, speed_kmh, "km/h", 100) \
    X(5, qx, "", 100000)         \
    X(6, qy, "", 100000)         \
    X(7, qz, "", 100000)         \
    X(8, qw, "", 100000)         \
    X(9, steer, "", 1)           \
    X(10, throttle, "", 1)       \
    X(11, brake, "", 1)          \
    X(12, gear, "", 1)           \
    X(13, revs_percent, "%", 1)  \
    X(14, slide_percent, "%", 1) \
    X(15, stage, "", 1)          \
    X(16, lap, "", 1)            \
    X(17, distance_m, "m", 1000) \
    X(18, offset_m, "m", 1000)   \
    X(19, race_time_ms, "ms", 1) \
    X(20, sector, "", 1)         \
    X(21, split_ms, "ms", 1)     \
    X(22, last_lap_ms, "ms", 1)

#define CAR_COLUMN_CONSTANT(id, name, unit, steps) CAR_COLUMN_##name,
enum { CAR_COLUMNS(CAR_COLUMN_CONSTANT) CAR_COLUMN_COUNT };

/* `centreline` belongs to this car, and is kept from one call to the next. */
void car_columns_fill(int64_t values[CAR_COLUMN_COUNT], track_cursor_t *centreline,
                      const setup_t *setup, const state_t *state, int32_t car);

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
