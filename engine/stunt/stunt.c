#include "engine/stunt/stunt.h"

#include "engine/state/drivetrain.h"
#include "engine/stunt/hull.h"
#include "engine/stunt/lap_progress.h"
#include "engine/stunt/wheels.h"

enum {
    WRECK_TICKS = SECONDS(5) / 2,
    RESTART_TICKS = SECONDS(2),
    STRANDED_TICKS = SECONDS(2),
    BUMP_SPEED = KMH(12),
    HARD_LANDING_SPEED = KMH(40),
    REVERSE_SPEED = KMH(50),
    CRAWL = KMH(3),
    GAZE_EASING = PERCENT(13),
};

static void set_condition(stunt_car_t *car, number_t condition)
{
    car->ride.condition = condition;
    car->ride.condition_age = 0;
}

static void set_gaze(stunt_car_t *car, quaternion_t gaze)
{
    enum { FINER = FINE_ONE / ONE };
    car->ride.gaze_x = gaze.x / FINER;
    car->ride.gaze_y = gaze.y / FINER;
    car->ride.gaze_z = gaze.z / FINER;
    car->ride.gaze_w = gaze.w / FINER;
}

/* At rest on a piece: `at` counts right, up and along it from its start. */
static void put_down(stunt_car_t *car, const world_t *world, int32_t piece, vector_t at)
{
    const route_step_t step = route_step(world, (route_mark_t){piece, 0});
    const basis_t basis = basis_facing(step.direction, step.from.up);
    const rigid_t body = {step.from.at, basis_to_world(&basis, at),
                          .rotation = quaternion_near(quaternion_of(&basis), stunt_rotation(car))};
    car->ride = (ride_t){.wheels_down = 4, .bump_tick = car->ride.bump_tick};
    rigid_store(car, &body);
    set_gaze(car, body.rotation);
    progress_go_back(car, world, piece);
}

void stunt_start(state_t *state, const setup_t *setup)
{
    enum { CAR_0_METRES = 36, ROW_METRES = 9, LANE_WIDTH = CENTIMETRES(450) };
    const stunt_rules_t *rules = &setup->stunt_rules;
    for (int32_t i = 0; i < setup->event.cars; i++) {
        const grid_slot_t slot = grid_slot(&setup->event, i, rules->players_start_level);
        stunt_car_t *car = &state->stunt.cars[i];
        car->route.before_line = 1;
        put_down(car, &setup->track.world, 0,
                 (vector_t){slot.across * LANE_WIDTH / GRID_STEPS_PER_LANE, RIDE_HEIGHT,
                            (CAR_0_METRES + slot.row * ROW_METRES) * METRE});
        if (rules->grid_is_on_route && setup->event.cars > 1)
            progress_find_place(car, &setup->track.world);
    }
}

void stunt_put_car(stunt_car_t *car, const world_t *world, int32_t piece)
{
    car->route.before_line = piece == 0;
    put_down(car, world, piece, (vector_t){0, RIDE_HEIGHT, 0});
}

static void restart(stunt_car_t *car, timing_t *timing, const world_t *world)
{
    put_down(car, world, world->pieces[car->route.piece].restart, (vector_t){0, RIDE_HEIGHT, 0});
    set_condition(car, CONDITION_RESTARTING);
    timing->resets = min32(timing->resets + 1, MAX_TICKS);
}

/* The brake, held at rest, takes the car backward; then the throttle is what stops it. */
static wheel_demand_t apply_controls(stunt_car_t *car, car_t *driver, const entrant_t *entrant,
                                     number_t pressed)
{
    const chassis_t *chassis = &entrant->chassis;
    const ratio_t throttle = input_pedal_share(driver->controls.throttle);
    const ratio_t brake = input_pedal_share(driver->controls.brake);
    const speed_t forward = vector_dot(stunt_velocity(car), basis_of(stunt_rotation(car)).ahead);
    ride_t *ride = &car->ride;
    ride->lock =
        fixed_approach(ride->lock, driver->controls.steer * ONE / STEER_MAX, chassis->steering / 2);
    wheel_demand_t demand = {chassis,
                             .turn = fixed_mul(ride->lock, wheels_full_turn(chassis, ride->speed))};
    if (stunt_has_crashed(car) || driver->timing.status != STATUS_RACING) {
        drivetrain_idle(driver);
        demand.braking = chassis->brakes * 2 / 3;
        return demand;
    }
    if (ride->reversing ? forward > -CRAWL && throttle > brake
                        : forward < CRAWL && brake > 0 && throttle == 0)
        ride->reversing ^= 1;
    if (ride->reversing) {
        drivetrain_idle(driver);
        demand.pull = forward > -REVERSE_SPEED ? -fixed_mul(entrant->gears[0].pull / 2, brake) : 0;
        demand.braking = fixed_mul(chassis->brakes, throttle) + (brake == 0) * MPS2(3);
        return demand;
    }
    const accel_t pull = drivetrain_drive(driver, entrant, max32(forward, 0), pressed);
    demand.pull = forward < drivetrain_limit(driver, entrant) ? max32(pull, 0) : 0;
    demand.braking = fixed_mul(chassis->brakes, brake) + max32(-pull, 0);
    return demand;
}

static void take_impact(stunt_car_t *car, const impact_t *impact, const stunt_rules_t *rules,
                        ticks_t tick)
{
    if (impact->elsewhere > BUMP_SPEED || impact->below > HARD_LANDING_SPEED)
        car->ride.bump_tick = tick + 1;
    if (stunt_has_crashed(car))
        return;
    if (impact->is_wet)
        set_condition(car, CONDITION_SUNK);
    else if (impact->elsewhere > rules->crash_speed || impact->below > rules->landing_speed ||
             car->ride.stranded >= STRANDED_TICKS)
        set_condition(car, CONDITION_WRECKED);
}

static void note_wheel_contacts(stunt_car_t *car, const wheel_contacts_t *contacts)
{
    ride_t *ride = &car->ride;
    const ratio_t pace = fixed_share(ride->speed, KMH(100));
    ride->wheels_down = contacts->wheels_down;
    ride->slide =
        fixed_approach(ride->slide, fixed_share(contacts->slip - KMH(5), KMH(20)), ONE / 8);
    ride->dust = fixed_approach(ride->dust, pace * contacts->wheels_loose / 4, ONE / 8);
    ride->stranded =
        stunt_count_while(contacts->wheels_down < 2 && ride->speed < KMH(12), ride->stranded);
    if (!stunt_has_crashed(car))
        set_gaze(car, quaternion_mix(stunt_gaze(car), stunt_rotation(car), GAZE_EASING));
}

static void move(stunt_car_t *car, const wheel_demand_t *demand, const setup_t *setup, ticks_t tick)
{
    const world_t *world = &setup->track.world;
    nearby_faces_t nearby;
    nearby_gather(&nearby, world, stunt_place(car), HULL_REACH + car->ride.speed,
                  setup->stunt_rules.collides_with_every_face);
    rigid_t body = rigid_load(car);
    impact_t impact = {0};
    wheel_contacts_t contacts = {0};
    for (int32_t substep = 0; substep < SUBSTEPS; substep++) {
        contacts = wheels_act(&body, &nearby, demand);
        if (car->ride.condition == CONDITION_SUNK)
            body.velocity = vector_scale(body.velocity, PERCENT(98));
        rigid_move(&body);
        hull_collide_with_world(&body, &impact, &nearby, world);
    }
    /* A wedge, such as the back of a ramp, takes all of a car's speed in many light touches. */
    if (impact.is_overhead && contacts.wheels_down > 0)
        impact.elsewhere = max32(impact.elsewhere, car->ride.speed);
    rigid_store(car, &body);
    impact.is_wet |= contacts.wheels_wet == 4;
    note_wheel_contacts(car, &contacts);
    take_impact(car, &impact, &setup->stunt_rules, tick);
}

static void step_car(state_t *state, const setup_t *setup, int32_t index, number_t pressed)
{
    stunt_car_t *car = &state->stunt.cars[index];
    car_t *driver = &state->cars[index];
    if (car->ride.condition != CONDITION_SOUND)
        car->ride.condition_age = min32(car->ride.condition_age + 1, MAX_COUNTED_TICKS);
    if (car->ride.condition == CONDITION_RESTARTING && car->ride.condition_age >= RESTART_TICKS)
        set_condition(car, CONDITION_SOUND);
    const bool is_due = stunt_has_crashed(car)
                            ? car->ride.condition_age >= WRECK_TICKS
                            : car->ride.condition == CONDITION_SOUND && (pressed & BUTTON_RESET);
    if (is_due && driver->timing.status == STATUS_RACING) {
        restart(car, &driver->timing, &setup->track.world);
        return;
    }
    const wheel_demand_t demand = apply_controls(car, driver, &setup->entrants[index], pressed);
    move(car, &demand, setup, state->race.tick);
    progress_step(car, &driver->timing, setup, state->race.tick);
}

static bool is_in_the_way(const state_t *state, int32_t car)
{
    return state->stunt.cars[car].ride.condition == CONDITION_SOUND &&
           state->cars[car].timing.status == STATUS_RACING;
}

static void collide(state_t *state, const setup_t *setup, int32_t a, int32_t b)
{
    stunt_car_t *cars[2] = {&state->stunt.cars[a], &state->stunt.cars[b]};
    if (!is_in_the_way(state, a) || !is_in_the_way(state, b) ||
        !vector_is_within(vector_sub(stunt_place(cars[0]), stunt_place(cars[1])), 2 * HULL_REACH))
        return;
    rigid_t bodies[2] = {rigid_load(cars[0]), rigid_load(cars[1])};
    impact_t impact = {0};
    const kilos_t masses[2] = {setup->entrants[a].chassis.mass, setup->entrants[b].chassis.mass};
    hull_collide_with_car(bodies, &impact, masses);
    for (size_t i = 0; i < 2; i++) {
        rigid_store(cars[i], &bodies[i]);
        take_impact(cars[i], &impact, &setup->stunt_rules, state->race.tick);
    }
}

void stunt_step(state_t *state, const setup_t *setup, const number_t pressed[])
{
    for (int32_t car = 0; car < setup->event.cars; car++) {
        if (state->race.tick < GREEN_LIGHT_TICK)
            drivetrain_idle(&state->cars[car]);
        else
            step_car(state, setup, car, pressed[car]);
    }
    for (int32_t a = 0; a < setup->event.cars; a++) {
        for (int32_t b = a + 1; b < setup->event.cars; b++)
            collide(state, setup, a, b);
    }
}
