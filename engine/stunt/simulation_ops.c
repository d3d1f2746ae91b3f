/* The stunt simulation's table of operations. */
#include "engine/stunt/route.h"
#include "engine/stunt/stunt.h"

static const stunt_rules_t rules[STUNT_PHYSICS_VERSION] = {
    {.crash_speed = KMH(75), .landing_speed = KMH(160)},
    {.crash_speed = KMH(75),
     .landing_speed = KMH(160),
     .players_start_level = true,
     .grid_is_on_route = true,
     .collides_with_every_face = true},
};

static const field_t rigid_fields[] = {RIGID_FIELDS(FIELD_ENTRY)};
static const field_t ride_fields[] = {RIDE_FIELDS(FIELD_ENTRY)};
static const field_t route_fields[] = {ROUTE_FIELDS(FIELD_ENTRY)};

_Static_assert(sizeof(stunt_state_t) ==
                   sizeof(int32_t) * MAX_CARS *
                       (COUNT_OF(rigid_fields) + COUNT_OF(ride_fields) + COUNT_OF(route_fields)),
               "unlisted field or padding");
_Static_assert(offsetof(state_t, road) + sizeof(stunt_state_t) <= MAX_SLOTS * sizeof(int32_t),
               "a layout cannot hold the state");

static const field_group_t car_groups[] = {
    STATE_CAR_GROUP(10, rigid_fields, stunt.cars[0].body, stunt_car_t),
    STATE_CAR_GROUP(11, ride_fields, stunt.cars[0].ride, stunt_car_t),
    STATE_CAR_GROUP(12, route_fields, stunt.cars[0].route, stunt_car_t),
};

static const char *check_event(const setup_t *setup)
{
    if (setup->event.mode != MODE_TRIAL || setup->event.traffic_most != 0)
        return "a stunt track has only time trials, and no traffic";
    if (setup->track.world.header->goal != NO_PIECE && setup->event.laps != 1)
        return "a course from one point to another has just one lap";
    return NULL;
}

static void resolve_rules(setup_t *setup)
{
    setup->stunt_rules = rules[setup->event.physics - 1];
}

static bool is_sound(const state_t *state, const setup_t *setup)
{
    const world_t *world = &setup->track.world;
    for (int32_t i = 0; i < setup->event.cars; i++) {
        const stunt_car_t *car = &state->stunt.cars[i];
        if (car->route.piece >= world->header->counts.pieces ||
            car->route.step >= route_step_count(&world->pieces[car->route.piece]) ||
            !quaternion_is_sound(stunt_rotation(car)))
            return false;
    }
    return true;
}

static length_t lap_distance(const state_t *state, const setup_t *setup, int32_t car)
{
    (void)setup;
    return state->stunt.cars[car].route.distance;
}

static int32_t lap_stage(const state_t *state, int32_t car)
{
    (void)state;
    (void)car;
    return 0;
}

static length_t lap_length(const setup_t *setup, int32_t stage)
{
    (void)stage;
    return route_lap_length(&setup->track.world);
}

static motion_t motion(const state_t *state, int32_t car)
{
    const stunt_car_t *own = &state->stunt.cars[car];
    const ride_t *ride = &own->ride;
    return (motion_t){ride->speed,
                      own->route.offset,
                      ride->lock,
                      ride->slide,
                      ride->dust,
                      ride->bump_tick,
                      .is_thrown = stunt_has_crashed(own) && ride->speed > KMH(20),
                      .is_reversing = ride->reversing != 0,
                      .can_skid = ride->wheels_down > 0 && ride->reversing == 0};
}

const simulation_t stunt_simulation = {
    .newest_physics = STUNT_PHYSICS_VERSION,
    .solo_physics = STUNT_PHYSICS_VERSION,
    .default_trial_laps = 1,
    .car_groups = car_groups,
    .car_group_count = COUNT_OF(car_groups),
    .check_event = check_event,
    .resolve_rules = resolve_rules,
    .state_is_sound = is_sound,
    .start = stunt_start,
    .step = stunt_step,
    .lap_distance = lap_distance,
    .lap_stage = lap_stage,
    .lap_length = lap_length,
    .motion = motion,
};
