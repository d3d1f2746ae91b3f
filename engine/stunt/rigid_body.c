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
    const vector_t place = vector_add(body->origin, body->place);
    const vector_t velocity = vector_limit(vector_times(body->velocity, 1, FINE_SPEED), MAX_SPEED);
    const vector_t spin = vector_limit(body->spin, MAX_SPIN);
    const quaternion_t q = body->rotation;
    car->body = (rigid_state_t){clamp32(place.x, MIN_PLACE, MAX_PLACE),
                                clamp32(place.y, MIN_PLACE, MAX_ALTITUDE),
                                clamp32(place.z, MIN_PLACE, MAX_PLACE),
                                q.x,
                                q.y,
                                q.z,
                                q.w,
                                velocity.x,
                                velocity.y,
                                velocity.z,
                                spin.x,
                                spin.y,
                                spin.z};
    car->ride.speed = vector_length(velocity);
}

/* The limits keep every point's move shorter than the hull's spheres are wide, so none can skip a
 * face. */
void rigid_move(rigid_t *body)
{
    body->velocity = vector_limit(body->velocity, MAX_SPEED * FINE_SPEED);
    body->spin = vector_limit(body->spin, MAX_SPIN);
    body->place =
        vector_add(body->place, vector_times(body->velocity, 1, (int64_t)FINE_SPEED * SUBSTEPS));
    body->rotation = quaternion_turn(body->rotation, vector_times(body->spin, 1, SUBSTEPS));
    body->basis = basis_of(body->rotation);
}
