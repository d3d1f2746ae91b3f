/* How fast to pass each point of a racing line. It tries every speed at every point, from the last
 * back to the first, with the car as a point that grips, flies and lands; so one search finds both
 * the most that a bend or a crest allows, and the least that a loop or a jump needs. */
#ifndef ENGINE_DRIVERS_SPEED_PLAN_H
#define ENGINE_DRIVERS_SPEED_PLAN_H

#include "engine/drivers/racing_line.h"
#include "engine/state/setup.h"

typedef struct {
    const entrant_t *entrant;
    ratio_t aggression; /* the share of the tyres' grip that it will spend */
    speed_t top_speed;
} driving_limits_t;

/* Fills in the speeds from `first` on, for a car that is there now at `speed`. */
void speed_plan_make(speed_t speeds[RACING_LINE_POINTS], const racing_line_t *line,
                     const driving_limits_t *limits, int32_t first, speed_t speed);

/* What the engine gives at a speed, in the gear for it. */
accel_t speed_plan_pull(const entrant_t *entrant, speed_t speed);

#endif
