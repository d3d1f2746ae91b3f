/* Engine and gearbox. */
#ifndef ENGINE_STATE_DRIVETRAIN_H
#define ENGINE_STATE_DRIVETRAIN_H

#include "engine/state/car_state.h"

/* One tick with the clutch down, as on the grid or in a crash. */
void drivetrain_idle(car_t *car);

/* One tick in gear; `pressed` has the buttons that just went down. Returns the pull on the car. */
accel_t drivetrain_drive(car_t *car, const entrant_t *entrant, speed_t speed, number_t pressed);

/* The speed at which the rev limiter cuts in. */
static inline speed_t drivetrain_limit(const car_t *car, const entrant_t *entrant)
{
    return entrant->gears[car->drivetrain.gear - 1].top_speed;
}

static inline speed_t drivetrain_top_speed(const entrant_t *entrant)
{
    return entrant->gears[entrant->chassis.gear_count - 1].top_speed;
}

#endif
