/* How a driven car moves: by its controls, or in an incident. */
#ifndef ENGINE_ROAD_HANDLING_H
#define ENGINE_ROAD_HANDLING_H

#include "engine/road/course.h"

enum { GRIPPING_KERB = CENTIMETRES(90) }; /* beside the road, and as good to drive on */

/* The speed at which a bend carries a car toward its outside; positive to the left. */
static inline speed_t handling_bend_push(int32_t curvature, speed_t speed)
{
    /* As much as the centripetal acceleration adds in 32 ticks. */
    return fixed_mul(fixed_mul(curvature, speed), speed) / 2;
}

/* The share of a car's steering that works at a speed: it cannot move sideways at rest. */
static inline ratio_t handling_authority(speed_t speed)
{
    return min32(ONE, speed + speed / 2);
}

/* Sets a car's speeds for one tick, given the pull of its drivetrain. */
void handling_step(road_car_t *car, const car_t *driver, const entrant_t *entrant,
                   const cross_section_t *road, accel_t pull);

/* As handling_step for a car whose race is over: it pulls up on the road by itself. */
void handling_pull_up(road_car_t *car, const cross_section_t *road);

/* The nearest offset to the body's own that puts a car well within the road. */
length_t handling_safe_offset(const body_t *body, const cross_section_t *road);

/* The controls do nothing for this long. */
ticks_t incident_duration(number_t incident);

/* `side` is the way that the car is thrown. */
void incident_begin(road_car_t *car, number_t incident, int32_t side);

/* Sets the speeds of a car in an incident for one tick. */
void incident_step(road_car_t *car, const cross_section_t *road);

#endif
