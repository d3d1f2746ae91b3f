/* The road simulation's table of operations. */
#include "engine/road/course.h"
#include "engine/road/road.h"

static const road_rules_t rules[ROAD_PHYSICS_VERSION] = {
    {.scenery_spin_speed = KMH(70), .scenery_tumble_speed = KMH(170), .bump_spin_speed = KMH(135)},
    {.scenery_spin_speed = KMH(70),
     .scenery_tumble_speed = KMH(170),
     .bump_spin_speed = KMH(135),
     .players_start_level = true},
};

static const field_t body_fields[] = {BODY_FIELDS(FIELD_ENTRY)};
static const field_t handling_fields[] = {HANDLING_FIELDS(FIELD_ENTRY)};
static const field_t traffic_fields[] = {TRAFFIC_FIELDS(FIELD_ENTRY)};

_Static_assert(sizeof(road_state_t) ==
                   sizeof(int32_t) *
                       (MAX_CARS * (COUNT_OF(body_fields) + COUNT_OF(handling_fields)) +
                        MAX_TRAFFIC * (COUNT_OF(body_fields) + COUNT_OF(traffic_fields))),
               "unlisted field or padding");
_Static_assert(offsetof(state_t, road) + sizeof(road_state_t) <= MAX_SLOTS * sizeof(int32_t),
               "a layout cannot hold the state");

static const field_group_t car_groups[] = {
    STATE_CAR_GROUP(4, body_fields, road.cars[0].body, road_car_t),
    STATE_CAR_GROUP(5, handling_fields, road.cars[0].handling, road_car_t),
};

static const field_group_t traffic_groups[] = {
    {8, "traffic", GROUP_FIELDS(body_fields), offsetof(state_t, road.traffic[0].body),
     sizeof(traffic_t)},
    {9, "traffic", GROUP_FIELDS(traffic_fields), offsetof(state_t, road.traffic[0].plan),
     sizeof(traffic_t)},
};

static void resolve_rules(setup_t *setup)
{
    setup->rules = rules[setup->event.physics - 1];
}

static bool is_sound(const state_t *state, const setup_t *setup)
{
    bool holds = true;
    for (int32_t car = 0; car < setup->event.cars; car++)
        holds &= course_holds(setup, &state->road.cars[car].body);
    for (int32_t slot = 0; slot < setup->event.traffic_most; slot++)
        holds &= course_holds(setup, &state->road.traffic[slot].body);
    return holds;
}

static bool is_in_parting(const body_t *body)
{
    return body->distance < 0 && body->branch != 0;
}

static int32_t lap_stage(const state_t *state, int32_t car)
{
    const body_t *body = &state->road.cars[car].body;
    return is_in_parting(body) ? body->from_stage : body->stage;
}

static length_t lap_length(const setup_t *setup, int32_t stage)
{
    const stage_t *own = &setup->track.stages[stage];
    return course_end(setup, own) + (course_forks(setup, own) ? FORK_PARTING : 0);
}

static length_t lap_distance(const state_t *state, const setup_t *setup, int32_t car)
{
    const body_t *body = &state->road.cars[car].body;
    return body->distance + (is_in_parting(body) ? lap_length(setup, body->from_stage) : 0);
}

static motion_t motion(const state_t *state, int32_t car)
{
    const body_t *body = &state->road.cars[car].body;
    const handling_t *handling = &state->road.cars[car].handling;
    return (motion_t){body->speed,
                      body->offset,
                      handling->lock,
                      handling->slide,
                      handling->dust,
                      handling->bump_tick,
                      .is_thrown = handling->incident != INCIDENT_NONE &&
                                   handling->incident != INCIDENT_RECOVERY,
                      .is_reversing = false,
                      .can_skid = true};
}

const simulation_t road_simulation = {
    .newest_physics = ROAD_PHYSICS_VERSION,
    .solo_physics = 1, /* version 2 differs only in where several players start */
    .default_trial_laps = 3,
    .has_stages = true,
    .has_traffic = true,
    .car_groups = car_groups,
    .car_group_count = COUNT_OF(car_groups),
    .traffic_groups = traffic_groups,
    .traffic_group_count = COUNT_OF(traffic_groups),
    .resolve_rules = resolve_rules,
    .state_is_sound = is_sound,
    .start = road_start,
    .step = road_step,
    .lap_distance = lap_distance,
    .lap_stage = lap_stage,
    .lap_length = lap_length,
    .motion = motion,
};
