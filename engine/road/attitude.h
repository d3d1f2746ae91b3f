/* How a car sits on the road: steering, leaning, spinning and tumbling. Read from the state and
 * never written back, so it is no part of the physics. */
#ifndef ENGINE_ROAD_ATTITUDE_H
#define ENGINE_ROAD_ATTITUDE_H

#include "engine/state/road_state.h"

/* A spin or a tumble runs through two whole turns, which leaves a quaternion's sign as it was. */
typedef struct {
    angle_t yaw;   /* nose to the right */
    angle_t pitch; /* nose up */
    angle_t roll;  /* right side down */
    length_t lift;
} attitude_t;

attitude_t attitude_of(const road_car_t *car, ticks_t tick);

#endif
