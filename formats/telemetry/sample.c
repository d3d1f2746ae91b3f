#include "formats/telemetry/sample.h"

#include "engine/race/race.h"
#include "engine/race/timing.h"

#define SAMPLE_COLUMN(id, name, unit, steps) \
    {id, COLUMN_STATE, COLUMN_INTEGER, 1, steps, #name, unit, 0, 0},

static const column_t columns[SAMPLE_VALUES] = {SAMPLE_FIELDS(SAMPLE_COLUMN)};

void sample_add_columns(table_t *table)
{
    for (size_t i = 0; i < SAMPLE_VALUES; i++)
        table_add(table, &columns[i]);
}

/* Stores numerator / denominator units, to the column's nearest step. */
static void put(int64_t values[], size_t column, int64_t numerator, int64_t denominator)
{
    const int64_t half = numerator < 0 ? -denominator / 2 : denominator / 2;
    values[column] = (numerator * columns[column].denominator + half) / denominator;
}

void sample_take(int64_t values[SAMPLE_VALUES], survey_t *survey, const setup_t *setup,
                 const state_t *state, int32_t car)
{
    static const unit_t kmh = {UNIT_speed};
    const car_t *driver = &state->cars[car];
    const timing_t *timing = &driver->timing;
    const motion_t motion = race_motion(state, setup, car);
    const pose_t pose = pose_of_car(survey, setup, state, car);
    for (size_t i = 0; i < 3; i++)
        put(values, SAMPLE_x_m + i, pose.position[i], METRE);
    for (size_t i = 0; i < 4; i++)
        put(values, SAMPLE_qx + i, pose.rotation[i], QUATERNION_ONE);
    put(values, SAMPLE_speed_kmh, (int64_t)motion.speed * kmh.numerator, kmh.denominator);
    put(values, SAMPLE_revs_percent, (int64_t)driver->drivetrain.revs * 100, ONE);
    put(values, SAMPLE_slide_percent, (int64_t)motion.slide * 100, ONE);
    put(values, SAMPLE_distance_m, race_lap_distance(state, setup, car), METRE);
    put(values, SAMPLE_offset_m, motion.offset, METRE);
    values[SAMPLE_steer] = driver->controls.steer;
    values[SAMPLE_throttle] = driver->controls.throttle;
    values[SAMPLE_brake] = driver->controls.brake;
    values[SAMPLE_gear] = motion.is_reversing ? -1 : driver->drivetrain.gear;
    values[SAMPLE_stage] = race_lap_stage(state, setup, car) + 1;
    values[SAMPLE_lap] = timing->laps + 1;
    values[SAMPLE_race_time_ms] = timing_elapsed(timing, (moment_t){.tick = state->race.tick});
    values[SAMPLE_sector] = timing->sector;
    values[SAMPLE_split_ms] = timing->split;
    values[SAMPLE_last_lap_ms] = timing->last_lap;
}
