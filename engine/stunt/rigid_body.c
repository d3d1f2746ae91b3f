#include "engine/stunt/rigid_body.h"

rigid_t rigid_load(const stunt_car_t *car)
{
    return (rigid_t){stunt_place(car),
                     {0},
                     vector_times(stunt_velocity(car), FINE_SPEED, 1),
                     {car->body.spin_x, car->body.spin_y, car->body.spin_z},
                     stunt_rotation(car),
                     basis_of(stunt_rotation(car))};
}

void rigid_store(stunt_car_t *car, const rigid_t *body)
{
    const vector_t lowest = {MIN_PLACE, MIN_PLACE, MIN_PLACE};
    const vector_t highest = {MAX_PLACE, MAX_ALTITUDE, MAX_PLACE};
    const vector_t at =
        vector_least(vector_most(vector_add(body->origin, body->place), lowest), highest);
    const vector_t velocity = vector_limit(vector_times(body->velocity, 1, FINE_SPEED), MAX_SPEED);
    const vector_t spin = vector_limit(body->spin, MAX_SPIN);
    const quaternion_t q = body->rotation;
    car->body = (rigid_state_t){at.x,       at.y,       at.z,       q.x,    q.y,    q.z,   q.w,
                                velocity.x, velocity.y, velocity.z, spin.x, spin.y, spin.z};
    car->ride.speed = vector_length(velocity);
}

/* The limits keep every point's move shorter than a hull sphere is wide, so none skips a face. */
void rigid_move(rigid_t *body)
{
    body->velocity = vector_limit(body->velocity, MAX_SPEED * FINE_SPEED);
    body->spin = vector_limit(body->spin, MAX_SPIN);
    body->place =
        vector_add(body->place, vector_times(body->velocity, 1, (int64_t)FINE_SPEED * SUBSTEPS));
    body->rotation = quaternion_turn(body->rotation, vector_times(body->spin, 1, SUBSTEPS));
    body->basis = basis_of(body->rotation);
}
