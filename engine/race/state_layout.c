/* Lists the fields of a state that a race uses, and checks their values. */
#include "engine/race/race.h"

static const field_t race_fields[] = {RACE_FIELDS(FIELD_ENTRY)};
static const field_t input_fields[] = {INPUT_FIELDS(FIELD_ENTRY)};
static const field_t drivetrain_fields[] = {DRIVETRAIN_FIELDS(FIELD_ENTRY)};
static const field_t timing_fields[] = {TIMING_FIELDS(FIELD_ENTRY)};

_Static_assert(sizeof(state_t) == sizeof(road_state_t) + sizeof(stunt_state_t) +
                                      sizeof(int32_t) * (COUNT_OF(race_fields) +
                                                         MAX_CARS * (COUNT_OF(input_fields) +
                                                                     COUNT_OF(drivetrain_fields) +
                                                                     COUNT_OF(timing_fields))),
               "unlisted field or padding");

static const field_group_t input_group = {1, "input", GROUP_FIELDS(input_fields), 0,
                                          sizeof(input_t)};

static const field_group_t race_group = {2, "race", GROUP_FIELDS(race_fields),
                                         offsetof(state_t, race), 0};

static const field_group_t controls_group =
    STATE_CAR_GROUP(3, input_fields, cars[0].controls, car_t);
static const field_group_t drivetrain_group =
    STATE_CAR_GROUP(6, drivetrain_fields, cars[0].drivetrain, car_t);
static const field_group_t timing_group = STATE_CAR_GROUP(7, timing_fields, cars[0].timing, car_t);

void state_layout(layout_t *layout, const setup_t *setup)
{
    const simulation_t *simulation = simulation_of(setup->event.simulation);
    layout->count = 0;
    layout_add(layout, &race_group, 0);
    for (int32_t car = 0; car < setup->event.cars; car++) {
        layout_add(layout, &controls_group, car);
        for (size_t i = 0; i < simulation->car_group_count; i++)
            layout_add(layout, &simulation->car_groups[i], car);
        layout_add(layout, &drivetrain_group, car);
        layout_add(layout, &timing_group, car);
    }
    for (int32_t slot = 0; slot < setup->event.traffic_most; slot++) {
        for (size_t i = 0; i < simulation->traffic_group_count; i++)
            layout_add(layout, &simulation->traffic_groups[i], slot);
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
    return layout_check(layout, state) == NULL && state_fits_setup(state, setup);
}

bool state_fits_setup(const state_t *state, const setup_t *setup)
{
    for (int32_t car = 0; car < setup->event.cars; car++) {
        if (state->cars[car].drivetrain.gear > setup->entrants[car].chassis.gear_count)
            return false;
    }
    return simulation_of(setup->event.simulation)->state_is_sound(state, setup);
}
