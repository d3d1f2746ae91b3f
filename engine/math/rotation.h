/* Which way a thing is turned: right-handed, with Y up and its nose along its own -Z. */
#ifndef ENGINE_MATH_ROTATION_H
#define ENGINE_MATH_ROTATION_H

#include "engine/math/vector.h"

typedef struct {
    fine_t x, y, z, w;
} quaternion_t;

typedef struct {
    vector_t right, up, ahead;
} basis_t;

basis_t basis_of(quaternion_t q);

/* `ahead` is kept, and `up` is made square to it. Neither need be of length ONE. */
basis_t basis_facing(vector_t ahead, vector_t up);

/* Both of these count right, up and ahead. */
static inline vector_t basis_to_world(const basis_t *basis, vector_t own)
{
    return vector_move(vector_move(vector_scale(basis->right, own.x), basis->up, own.y),
                       basis->ahead, own.z);
}

static inline vector_t basis_from_world(const basis_t *basis, vector_t world)
{
    return (vector_t){vector_dot(world, basis->right), vector_dot(world, basis->up),
                      vector_dot(world, basis->ahead)};
}

/* Turned clockwise about its own upright. */
static inline basis_t basis_yawed(const basis_t *basis, angle_t yaw)
{
    const ratio_t sine = fixed_sin(yaw);
    const ratio_t cosine = fixed_cos(yaw);
    return (basis_t){basis_to_world(basis, (vector_t){cosine, 0, -sine}), basis->up,
                     basis_to_world(basis, (vector_t){sine, 0, cosine})};
}

quaternion_t quaternion_unit(quaternion_t q);
quaternion_t quaternion_of(const basis_t *basis);

/* Turns it by a small angle, in FINE_ONE to the radian, about an axis of the world. */
quaternion_t quaternion_turn(quaternion_t q, vector_t angle);

/* The same rotation, with the sign that is nearer to another. */
quaternion_t quaternion_near(quaternion_t rotation, quaternion_t other);

quaternion_t quaternion_mix(quaternion_t from, quaternion_t to, ratio_t share);

/* Within a hundredth of unit length. */
bool quaternion_is_sound(quaternion_t rotation);

/* Clockwise from -Z, seen from above. */
angle_t vector_bearing(vector_t direction);

#endif
