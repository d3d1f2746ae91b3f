#include "cli/net/forecast.h"

#include "engine/race/race.h"

#include <string.h>

static void expect_inputs(const forecast_t *forecast, ticks_t tick, input_t inputs[MAX_CARS])
{
    memcpy(inputs, forecast->guesses, sizeof forecast->guesses);
    if (forecast->car != SPECTATOR)
        inputs[forecast->car] = forecast->own[tick % MAX_LEAD_TICKS];
}

void forecast_confirm(forecast_t *forecast, ticks_t tick, const input_t inputs[])
{
    const size_t size = (size_t)forecast->setup->event.cars * sizeof *inputs;
    input_t expected[MAX_CARS];
    expect_inputs(forecast, tick, expected);
    forecast->is_wrong |= memcmp(expected, inputs, size) != 0;
    memcpy(forecast->guesses, inputs, size);
}

static void run_on(forecast_t *forecast)
{
    state_t *state = &forecast->state;
    while (state->race.tick < forecast->end_tick && !race_is_over(state)) {
        input_t inputs[MAX_CARS];
        expect_inputs(forecast, state->race.tick, inputs);
        forecast->before = *state;
        race_step(state, forecast->setup, inputs);
    }
}

void forecast_correct(forecast_t *forecast, const state_t *truth)
{
    const bool is_overtaken = truth->race.tick > forecast->end_tick || forecast->end_tick == 0;
    if (is_overtaken)
        forecast->first_tick = forecast->end_tick = truth->race.tick;
    if (is_overtaken || forecast->is_wrong)
        forecast->before = forecast->state = *truth;
    forecast->is_wrong = false;
    run_on(forecast);
}

void forecast_step(forecast_t *forecast, const input_t *own)
{
    forecast->own[forecast->end_tick++ % MAX_LEAD_TICKS] = *own;
    run_on(forecast);
}
