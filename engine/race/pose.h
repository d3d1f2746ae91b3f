/* A car's place in the world: right-handed, Y up, with the origin on the start line and the first
 * straight along -Z. A car's own nose points along its -Z. */
#ifndef ENGINE_RACE_POSE_H
#define ENGINE_RACE_POSE_H

#include "engine/race/state.h"

enum { QUATERNION_ONE = 1 << 28 };

typedef struct {
    int64_t position[3]; /* in length units; laps never return, so a long race outruns 32 bits */
    int32_t rotation[4]; /* x, y, z, w: a unit quaternion that never flips sign */
} pose_t;

/* How far along one car's road the world has been laid out. Zero it to begin, and to go back. */
typedef struct {
    body_t mark; /* at the start of a segment */
    int32_t legs, forks, segments;
    int64_t position[3];
    int64_t heading; /* in 1/CURVATURE_ONE radian, to the right */
} survey_t;

survey_t survey_start(const setup_t *setup);

/* Moves on a segment. `route` is as in a car's state. */
void survey_extend(survey_t *survey, const setup_t *setup, number_t route);

/* Costs a step for each segment that the car has covered since the survey last saw it. */
pose_t pose_of(survey_t *survey, const setup_t *setup, const road_car_t *car, ticks_t tick);

/* On either kind of track. A stunt track's origin is its own: see engine/stunt/world.h. */
pose_t pose_of_car(survey_t *survey, const setup_t *setup, const state_t *state, int32_t car);

#endif
