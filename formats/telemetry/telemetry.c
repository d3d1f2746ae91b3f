#include "formats/telemetry/telemetry.h"

#include "engine/race/race.h"
#include "engine/state/timing.h"

enum { MICROS_PER_SECOND = 1000000 };

#define CAR_COLUMN_DEFINITION(id, name, unit, steps) \
    {id, COLUMN_STATE, COLUMN_INTEGER, 1, steps, #name, unit, .flags = 0},

static const column_t columns[CAR_COLUMN_COUNT] = {CAR_COLUMNS(CAR_COLUMN_DEFINITION)};

/* Stores numerator / denominator units, to the column's nearest step. */
static void put(int64_t values[], size_t column, int64_t numerator, int64_t denominator)
{
    const int64_t half = numerator < 0 ? -denominator / 2 : denominator / 2;
    values[column] = (numerator * columns[column].denominator + half) / denominator;
}

void car_columns_fill(int64_t values[CAR_COLUMN_COUNT], track_cursor_t *centreline,
                      const setup_t *setup, const state_t *state, int32_t car)
{
    static const unit_t kmh = {UNIT_speed};
    const car_t *driver = &state->cars[car];
    const timing_t *timing = &driver->timing;
    const motion_t motion = race_motion(state, setup, car);
    const car_pose_t pose = race_car_pose(centreline, setup, state, car);
    for (size_t i = 0; i < 3; i++)
        put(values, CAR_COLUMN_x_m + i, pose.position[i], METRE);
    for (size_t i = 0; i < 4; i++)
        put(values, CAR_COLUMN_qx + i, pose.rotation[i], QUATERNION_ONE);
    put(values, CAR_COLUMN_speed_kmh, (int64_t)motion.speed * kmh.numerator, kmh.denominator);
    put(values, CAR_COLUMN_revs_percent, (int64_t)driver->drivetrain.revs * 100, ONE);
    put(values, CAR_COLUMN_slide_percent, (int64_t)motion.slide * 100, ONE);
    put(values, CAR_COLUMN_distance_m, race_lap_distance(state, setup, car), METRE);
    put(values, CAR_COLUMN_offset_m, motion.offset, METRE);
    values[CAR_COLUMN_steer] = driver->controls.steer;
    values[CAR_COLUMN_throttle] = driver->controls.throttle;
    values[CAR_COLUMN_brake] = driver->controls.brake;
    values[CAR_COLUMN_gear] = motion.is_reversing ? -1 : driver->drivetrain.gear;
    values[CAR_COLUMN_stage] = race_lap_stage(state, setup, car) + 1;
    values[CAR_COLUMN_lap] = timing->laps + 1;
    values[CAR_COLUMN_race_time_ms] = timing_elapsed(timing, (moment_t){.tick = state->race.tick});
    values[CAR_COLUMN_sector] = timing->sector;
    values[CAR_COLUMN_split_ms] = timing->split;
    values[CAR_COLUMN_last_lap_ms] = timing->last_lap;
}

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
    for (size_t i = 0; i < CAR_COLUMN_COUNT; i++)
        table_add(table, &columns[i]);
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
