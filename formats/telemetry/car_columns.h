/* One car at one tick, in real units: the columns of CSV and JSON Lines. */
#ifndef FORMATS_TELEMETRY_CAR_COLUMNS_H
#define FORMATS_TELEMETRY_CAR_COLUMNS_H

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

void car_columns_add(table_t *table);

/* `centreline` belongs to this car: see pose.h. */
void car_columns_fill(int64_t values[CAR_COLUMN_COUNT], track_cursor_t *centreline,
                      const setup_t *setup, const state_t *state, int32_t car);

#endif
