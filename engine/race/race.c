#include "engine/race/race.h"

#include "engine/math/random.h"
#include "engine/state/timing.h"

void race_start(state_t *state, const setup_t *setup)
{
    *state = (state_t){0};
    if (setup->event.traffic_most > 0)
        state->race.traffic_random = (number_t)random_stream((uint32_t)setup->event.seed, 0);
    for (int32_t car = 0; car < setup->event.cars; car++)
        state->cars[car].drivetrain.gear = 1;
    simulation_of(setup->event.simulation)->start(state, setup);
}

/* Stores an input as the car's controls, and returns the buttons that have just gone down. */
static number_t take_controls(car_t *car, const input_t *input)
{
    const number_t held = car->controls.buttons;
    if (car->timing.status != STATUS_RACING) {
        car->controls = (input_t){.brake = PEDAL_MAX * 2 / 3};
    } else if (input->buttons & BUTTON_DROPPED_OUT) {
        car->controls = (input_t){.buttons = BUTTON_DROPPED_OUT};
    } else {
        car->controls.steer = clamp32(input->steer, -STEER_MAX, STEER_MAX);
        car->controls.throttle = clamp32(input->throttle, 0, PEDAL_MAX);
        car->controls.brake = clamp32(input->brake, 0, PEDAL_MAX);
        car->controls.buttons = input->buttons & UINT16_MAX;
    }
    return car->controls.buttons & ~held;
}

static bool players_are_done(const state_t *state, const setup_t *setup)
{
    for (int32_t car = 0; car < setup->event.players; car++) {
        if (state->cars[car].timing.status == STATUS_RACING)
            return false;
    }
    return true;
}

void race_step(state_t *state, const setup_t *setup, const input_t inputs[])
{
    if (race_is_over(state))
        return;
    number_t pressed[MAX_CARS] = {0};
    for (int32_t car = 0; car < setup->event.cars; car++)
        pressed[car] = take_controls(&state->cars[car], &inputs[car]);
    simulation_of(setup->event.simulation)->step(state, setup, pressed);
    state->race.tick++;
    if (state->race.end_tick == 0 && players_are_done(state, setup))
        state->race.end_tick = min32(state->race.tick + PULL_UP_TICKS, MAX_TICKS);
}

bool race_is_over(const state_t *state)
{
    return state->race.tick >= (state->race.end_tick != 0 ? state->race.end_tick : MAX_TICKS);
}

length_t race_lap_distance(const state_t *state, const setup_t *setup, int32_t car)
{
    return simulation_of(setup->event.simulation)->lap_distance(state, setup, car);
}

int32_t race_lap_stage(const state_t *state, const setup_t *setup, int32_t car)
{
    return simulation_of(setup->event.simulation)->lap_stage(state, car);
}

length_t race_lap_length(const setup_t *setup, int32_t stage)
{
    return simulation_of(setup->event.simulation)->lap_length(setup, stage);
}

motion_t race_motion(const state_t *state, const setup_t *setup, int32_t car)
{
    return simulation_of(setup->event.simulation)->motion(state, car);
}

static bool is_ahead(const state_t *state, const setup_t *setup, int32_t car, int32_t other)
{
    const timing_t *own = &state->cars[car].timing;
    const timing_t *theirs = &state->cars[other].timing;
    if (own->status == STATUS_FINISHED && theirs->status == STATUS_FINISHED)
        return timing_result(own) < timing_result(theirs);
    if (own->status == STATUS_FINISHED || theirs->status == STATUS_FINISHED)
        return own->status == STATUS_FINISHED;
    if (own->laps != theirs->laps)
        return own->laps > theirs->laps;
    return race_lap_distance(state, setup, car) > race_lap_distance(state, setup, other);
}

int32_t race_position(const state_t *state, const setup_t *setup, int32_t car)
{
    int32_t position = 1;
    for (int32_t other = 0; other < setup->event.cars; other++)
        position += is_ahead(state, setup, other, car);
    return position;
}
