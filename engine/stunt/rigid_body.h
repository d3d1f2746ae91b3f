/* A car's body during one tick. Its mass is 1, so an impulse is a change of velocity; and
 * velocities are finer than in the state, in FINE_ONE to the metre a tick. */
#ifndef ENGINE_STUNT_RIGID_BODY_H
#define ENGINE_STUNT_RIGID_BODY_H

#include "engine/state/stunt_state.h"

enum {
    SUBSTEPS = 4,
    FINE_SPEED = ACCELS_PER_SPEED, /* so an accel_t is a change of velocity in one tick */
    GRAVITY = MPS2(14),            /* at this scale, the Earth's would look like the Moon's */
    RIDE_HEIGHT = CENTIMETRES(60), /* of the centre of mass, at rest */
};

typedef struct {
    vector_t origin; /* in the world */
    vector_t place;  /* from there */
    vector_t velocity, spin;
    quaternion_t rotation;
    basis_t basis;
} rigid_t;

rigid_t rigid_load(const stunt_car_t *car);
void rigid_store(stunt_car_t *car, const rigid_t *body);

/* Moves it on by a substep. */
void rigid_move(rigid_t *body);

/* An arm goes from the centre of mass to a point of the body, in the world's axes. */
static inline vector_t rigid_velocity_at(const rigid_t *body, vector_t arm)
{
    return vector_add(body->velocity, vector_cross(body->spin, arm));
}

/* It resists turning alike about every axis, as if its mass were 1.22 m out. */
static inline void rigid_apply_impulse(rigid_t *body, vector_t arm, vector_t push)
{
    body->velocity = vector_add(body->velocity, push);
    body->spin = vector_add(body->spin, vector_times(vector_cross(arm, push), 2, 3));
}

/* How far a point yields to an impulse in a direction: ONE at the centre of mass, more beyond. */
static inline ratio_t rigid_inverse_mass(vector_t arm, vector_t direction)
{
    const vector_t lever = vector_cross(arm, direction);
    return ONE + vector_dot(lever, lever) * 2 / 3;
}

#endif
