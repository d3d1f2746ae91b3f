#include "engine/stunt/wheels.h"

enum {
    HALF_TRACK = CENTIMETRES(85),
    SAG = CENTIMETRES(12), /* of a spring, under the car's own weight */
    MOST_TURN = PERCENT(55),
    /* A wheel's impulses, each as a share of its speed, in a substep. */
    DAMPING = ONE / 56,
    FRONT_STIFFNESS = ONE / 28,
    REAR_STIFFNESS = ONE / 18,
    BRAKE_STIFFNESS = ONE / 8,
    SHARES = 4 * SUBSTEPS,     /* that an accel_t is divided into */
    LEAST_SLOPE = PERCENT(45), /* a face that is steeper than this to the car is a wall */
};

ratio_t wheels_friction(const chassis_t *chassis, surface_kind_t surface)
{
    static const uint8_t percents[SURFACE_COUNT] = {
        [SURFACE_TARMAC] = 220,  [SURFACE_DIRT] = 150,  [SURFACE_ICE] = 80,   [SURFACE_GRASS] = 125,
        [SURFACE_WATER] = 40,    [SURFACE_LINE] = 220,  [SURFACE_KERB] = 220, [SURFACE_STONE] = 220,
        [SURFACE_PAINTED] = 220, [SURFACE_UNSEEN] = 150};
    return chassis->grip * percents[surface] / 100;
}

static accel_t with_square_of(speed_t speed, accel_t at_300_kmh)
{
    return scale_by(at_300_kmh, (int64_t)speed * speed, (int64_t)KMH(300) * KMH(300));
}

accel_t wheels_downforce(speed_t speed)
{
    return with_square_of(speed, GRAVITY * 3 / 4);
}

accel_t wheels_drag(speed_t speed)
{
    return with_square_of(speed, MPS2(2));
}

/* The front tyres creep sideways more than the rear, which takes more lock than the bend's own. */
ratio_t wheels_turn_for(accel_t push, speed_t speed)
{
    enum { CREEP = (ONE / FRONT_STIFFNESS - ONE / REAR_STIFFNESS) * ONE / SHARES };
    const int64_t turn =
        (int64_t)push * WHEELBASE * (ONE / FINE_SPEED) / ((int64_t)speed * speed + 1) +
        (int64_t)push * CREEP / FINE_SPEED / (speed + 1);
    return turn < -MOST_TURN ? -MOST_TURN : (turn < MOST_TURN ? (ratio_t)turn : MOST_TURN);
}

ratio_t wheels_full_turn(const chassis_t *chassis, speed_t speed)
{
    const accel_t hold =
        scale_by(GRAVITY + wheels_downforce(speed), wheels_friction(chassis, SURFACE_TARMAC), ONE);
    return wheels_turn_for(hold * 5 / 4, speed);
}

typedef struct {
    vector_t arm, velocity;
    surface_hit_t ground;
    int32_t load; /* the spring's impulse */
    bool is_front;
} wheel_t;

static int32_t along_push(const wheel_t *wheel, const wheel_demand_t *demand, int32_t rolling)
{
    const int32_t excess = abs32(rolling) - demand->chassis->off_road_speed * FINE_SPEED;
    const accel_t rough =
        wheel->ground.surface == SURFACE_GRASS ? MPS2(2) + max32(excess, 0) / 24 : MPS2(1) / 4;
    const int32_t most_braking = (demand->braking + rough) / SHARES;
    return demand->pull / SHARES -
           clamp32(fixed_scale(rolling, BRAKE_STIFFNESS), -most_braking, most_braking);
}

/* A tyre's two impulses have a limit each, so braking does not cost the steering. They act level
 * with the centre of mass, so cornering cannot trip the car. Returns how fast it is sliding. */
static speed_t grip(rigid_t *body, const wheel_t *wheel, const wheel_demand_t *demand)
{
    const ratio_t turn = wheel->is_front ? demand->turn : 0;
    const vector_t heading = vector_move(
        vector_scale(body->basis.ahead, ONE - fixed_mul(turn, turn) / 2), body->basis.right, turn);
    const vector_t side = vector_cross(heading, wheel->ground.normal);
    const vector_t along = vector_cross(wheel->ground.normal, side);
    const int32_t most = scale_by(min32(wheel->load, MOST_LOAD / SHARES),
                                  wheels_friction(demand->chassis, wheel->ground.surface), ONE);
    /* The rear holds longer, so a car that is overdriven runs wide and does not spin. */
    const int32_t most_aside = wheel->is_front ? most : most * 5 / 4;
    const int32_t slip = vector_dot(wheel->velocity, side);
    const int32_t wanted = fixed_scale(-slip, wheel->is_front ? FRONT_STIFFNESS : REAR_STIFFNESS);
    rigid_apply_impulse(body, wheel->arm,
                        vector_scale(side, clamp32(wanted, -most_aside, most_aside)));
    rigid_apply_impulse(
        body, (vector_t){0},
        vector_scale(along, clamp32(along_push(wheel, demand, vector_dot(wheel->velocity, along)),
                                    -most, most)));
    return abs32(wanted) > most_aside ? abs32(slip) / FINE_SPEED : 0;
}

/* In the air it turns its nose to where it is going, and levels itself unless upside down. */
static void fly(rigid_t *body, speed_t speed)
{
    const basis_t *basis = &body->basis;
    const vector_t course =
        vector_times(body->velocity, ONE, (int64_t)max32(speed, KMH(90)) * FINE_SPEED);
    vector_t wanted = vector_times(vector_cross(basis->ahead, course), 4, 1);
    if (basis->up.y > -ONE / 4)
        wanted = vector_move(wanted, basis->ahead, 2 * basis->right.y);
    body->spin = vector_mix(body->spin, wanted, ONE / 32);
}

wheel_contacts_t wheels_act(rigid_t *body, const nearby_faces_t *nearby,
                            const wheel_demand_t *demand)
{
    const rigid_t before = *body; /* so that no wheel goes first */
    wheel_contacts_t contacts = {0};
    for (int32_t i = 0; i < 4; i++) {
        wheel_t wheel = {
            basis_to_world(&before.basis, (vector_t){i % 2 != 0 ? HALF_TRACK : -HALF_TRACK, 0,
                                                     i < 2 ? WHEELBASE / 2 : -WHEELBASE / 2}),
            .is_front = i < 2};
        if (!nearby_cast(&wheel.ground, nearby, vector_add(before.place, wheel.arm),
                         vector_negate(before.basis.up), RIDE_HEIGHT + SAG) ||
            vector_dot(wheel.ground.normal, before.basis.up) < LEAST_SLOPE)
            continue;
        wheel.velocity = rigid_velocity_at(&before, wheel.arm);
        wheel.load = max32(
            0, scale_by(GRAVITY, RIDE_HEIGHT + SAG - wheel.ground.distance, (int64_t)SAG * SHARES) -
                   fixed_scale(vector_dot(wheel.velocity, wheel.ground.normal), DAMPING));
        rigid_apply_impulse(body, wheel.arm, vector_scale(wheel.ground.normal, wheel.load));
        contacts.slip = max32(contacts.slip, grip(body, &wheel, demand));
        contacts.wheels_down++;
        contacts.wheels_loose +=
            wheel.ground.surface == SURFACE_GRASS || wheel.ground.surface == SURFACE_DIRT;
        contacts.wheels_wet += wheel.ground.surface == SURFACE_WATER;
    }
    const speed_t speed = vector_length(before.velocity) / FINE_SPEED;
    body->velocity.y -= GRAVITY / SUBSTEPS;
    if (contacts.wheels_down == 0) {
        fly(body, speed);
        return contacts;
    }
    body->velocity = vector_move(body->velocity, before.basis.up,
                                 -wheels_downforce(speed) * contacts.wheels_down / SHARES);
    body->velocity =
        vector_sub(body->velocity, vector_times(before.velocity, wheels_drag(speed),
                                                (int64_t)max32(speed, 1) * FINE_SPEED * SUBSTEPS));
    return contacts;
}
