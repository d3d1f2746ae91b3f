#include "engine/race/state.h"

#include "engine/road/course.h"
#include "engine/stunt/stunt.h"

static const field_t race_fields[] = {RACE_FIELDS(FIELD_ENTRY)};
static const field_t input_fields[] = {INPUT_FIELDS(FIELD_ENTRY)};
static const field_t drivetrain_fields[] = {DRIVETRAIN_FIELDS(FIELD_ENTRY)};
static const field_t timing_fields[] = {TIMING_FIELDS(FIELD_ENTRY)};
static const field_t body_fields[] = {BODY_FIELDS(FIELD_ENTRY)};
static const field_t handling_fields[] = {HANDLING_FIELDS(FIELD_ENTRY)};
static const field_t traffic_fields[] = {TRAFFIC_FIELDS(FIELD_ENTRY)};
static const field_t rigid_fields[] = {RIGID_FIELDS(FIELD_ENTRY)};
static const field_t ride_fields[] = {RIDE_FIELDS(FIELD_ENTRY)};
static const field_t route_fields[] = {ROUTE_FIELDS(FIELD_ENTRY)};

enum {
    CAR_SLOTS = COUNT_OF(input_fields) + COUNT_OF(drivetrain_fields) + COUNT_OF(timing_fields),
    SHARED_SLOTS = COUNT_OF(race_fields) + MAX_CARS * (size_t)CAR_SLOTS,
    ROAD_SLOTS = MAX_CARS * (COUNT_OF(body_fields) + COUNT_OF(handling_fields)) +
                 MAX_TRAFFIC * (COUNT_OF(body_fields) + COUNT_OF(traffic_fields)),
    STUNT_SLOTS =
        MAX_CARS * (COUNT_OF(rigid_fields) + COUNT_OF(ride_fields) + COUNT_OF(route_fields)),
};

_Static_assert(sizeof(state_t) == (SHARED_SLOTS + ROAD_SLOTS + STUNT_SLOTS) * sizeof(int32_t),
               "unlisted field or padding");
_Static_assert(SHARED_SLOTS + ROAD_SLOTS <= (int)MAX_SLOTS &&
                   SHARED_SLOTS + STUNT_SLOTS <= (int)MAX_SLOTS,
               "a layout cannot hold the state");

/* Group ids are as permanent as field ids. */
static const field_group_t input_group = {1, "input", GROUP_FIELDS(input_fields), 0,
                                          sizeof(input_t)};

static const field_group_t race_group = {2, "race", GROUP_FIELDS(race_fields),
                                         offsetof(state_t, race), 0};

#define CAR_GROUP(id, fields, first, type)                                      \
    {                                                                           \
        id, "car", GROUP_FIELDS(fields), offsetof(state_t, first), sizeof(type) \
    }

static const field_group_t road_groups[] = {
    CAR_GROUP(3, input_fields, cars[0].controls, car_t),
    CAR_GROUP(4, body_fields, road.cars[0].body, road_car_t),
    CAR_GROUP(5, handling_fields, road.cars[0].handling, road_car_t),
    CAR_GROUP(6, drivetrain_fields, cars[0].drivetrain, car_t),
    CAR_GROUP(7, timing_fields, cars[0].timing, car_t),
};

static const field_group_t stunt_groups[] = {
    CAR_GROUP(3, input_fields, cars[0].controls, car_t),
    CAR_GROUP(10, rigid_fields, stunt.cars[0].body, stunt_car_t),
    CAR_GROUP(11, ride_fields, stunt.cars[0].ride, stunt_car_t),
    CAR_GROUP(12, route_fields, stunt.cars[0].route, stunt_car_t),
    CAR_GROUP(6, drivetrain_fields, cars[0].drivetrain, car_t),
    CAR_GROUP(7, timing_fields, cars[0].timing, car_t),
};

static const field_group_t traffic_groups[] = {
    {8, "traffic", GROUP_FIELDS(body_fields), offsetof(state_t, road.traffic[0].body),
     sizeof(traffic_t)},
    {9, "traffic", GROUP_FIELDS(traffic_fields), offsetof(state_t, road.traffic[0].plan),
     sizeof(traffic_t)},
};

void state_layout(layout_t *layout, const setup_t *setup)
{
    const bool is_stunt = setup_is_stunt(setup);
    layout->count = 0;
    layout_add(layout, &race_group, 0);
    for (int32_t car = 0; car < setup->event.cars; car++) {
        for (size_t i = 0; i < (is_stunt ? COUNT_OF(stunt_groups) : COUNT_OF(road_groups)); i++)
            layout_add(layout, is_stunt ? &stunt_groups[i] : &road_groups[i], car);
    }
    for (int32_t slot = 0; slot < setup->event.traffic_most; slot++) {
        for (size_t i = 0; i < COUNT_OF(traffic_groups); i++)
            layout_add(layout, &traffic_groups[i], slot);
    }
}

void state_input_layout(layout_t *layout, const setup_t *setup)
{
    layout->count = 0;
    for (int32_t car = 0; car < setup->event.cars; car++)
        layout_add(layout, &input_group, car);
}

bool state_is_sound(const state_t *state, const setup_t *setup, const layout_t *layout)
{
    if (layout_check(layout, state) != NULL)
        return false;
    for (int32_t car = 0; car < setup->event.cars; car++) {
        const bool is_on_track =
            setup_is_stunt(setup) ? stunt_car_is_sound(&state->stunt.cars[car], &setup->track.world)
                                  : course_holds(setup, &state->road.cars[car].body);
        if (!is_on_track ||
            state->cars[car].drivetrain.gear > setup->entrants[car].chassis.gear_count)
            return false;
    }
    for (int32_t slot = 0; slot < setup->event.traffic_most; slot++) {
        if (!course_holds(setup, &state->road.traffic[slot].body))
            return false;
    }
    return true;
}
