#include "engine/race/state.h"

#include "engine/road/course.h"

static const field_t race_fields[] = {RACE_FIELDS(FIELD_ENTRY)};
static const field_t input_fields[] = {INPUT_FIELDS(FIELD_ENTRY)};
static const field_t drivetrain_fields[] = {DRIVETRAIN_FIELDS(FIELD_ENTRY)};
static const field_t timing_fields[] = {TIMING_FIELDS(FIELD_ENTRY)};
static const field_t body_fields[] = {BODY_FIELDS(FIELD_ENTRY)};
static const field_t handling_fields[] = {HANDLING_FIELDS(FIELD_ENTRY)};
static const field_t traffic_fields[] = {TRAFFIC_FIELDS(FIELD_ENTRY)};

enum {
    CAR_SLOTS = COUNT_OF(input_fields) + COUNT_OF(drivetrain_fields) + COUNT_OF(timing_fields) +
                COUNT_OF(body_fields) + COUNT_OF(handling_fields),
    TRAFFIC_SLOTS = COUNT_OF(body_fields) + COUNT_OF(traffic_fields),
    STATE_SLOTS =
        COUNT_OF(race_fields) + MAX_CARS * (size_t)CAR_SLOTS + MAX_TRAFFIC * (size_t)TRAFFIC_SLOTS,
};

_Static_assert(sizeof(state_t) == STATE_SLOTS * sizeof(int32_t), "unlisted field or padding");
_Static_assert((int)STATE_SLOTS <= (int)MAX_SLOTS, "a layout cannot hold the state");

/* Group ids are as permanent as field ids. */
static const field_group_t input_group = {1, "input", GROUP_FIELDS(input_fields), 0,
                                          sizeof(input_t)};

static const field_group_t race_group = {2, "race", GROUP_FIELDS(race_fields),
                                         offsetof(state_t, race), 0};

static const field_group_t car_groups[] = {
    {3, "car", GROUP_FIELDS(input_fields), offsetof(state_t, cars[0].controls), sizeof(car_t)},
    {4, "car", GROUP_FIELDS(body_fields), offsetof(state_t, road.cars[0].body), sizeof(road_car_t)},
    {5, "car", GROUP_FIELDS(handling_fields), offsetof(state_t, road.cars[0].handling),
     sizeof(road_car_t)},
    {6, "car", GROUP_FIELDS(drivetrain_fields), offsetof(state_t, cars[0].drivetrain),
     sizeof(car_t)},
    {7, "car", GROUP_FIELDS(timing_fields), offsetof(state_t, cars[0].timing), sizeof(car_t)},
};

static const field_group_t traffic_groups[] = {
    {8, "traffic", GROUP_FIELDS(body_fields), offsetof(state_t, road.traffic[0].body),
     sizeof(traffic_t)},
    {9, "traffic", GROUP_FIELDS(traffic_fields), offsetof(state_t, road.traffic[0].plan),
     sizeof(traffic_t)},
};

void state_layout(layout_t *layout, const setup_t *setup)
{
    layout->count = 0;
    layout_add(layout, &race_group, 0);
    for (int32_t car = 0; car < setup->event.cars; car++) {
        for (size_t i = 0; i < COUNT_OF(car_groups); i++)
            layout_add(layout, &car_groups[i], car);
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
        if (!course_holds(setup, &state->road.cars[car].body) ||
            state->cars[car].drivetrain.gear > setup->entrants[car].chassis.gear_count)
            return false;
    }
    for (int32_t slot = 0; slot < setup->event.traffic_most; slot++) {
        if (!course_holds(setup, &state->road.traffic[slot].body))
            return false;
    }
    return true;
}
