#include "lib/net/prediction.h"

#include "engine/race/race.h"

#include <string.h>

static void expect_inputs(const prediction_t *prediction, ticks_t tick, input_t inputs[MAX_CARS])
{
    memcpy(inputs, prediction->assumed_inputs, sizeof prediction->assumed_inputs);
    if (prediction->car != SPECTATOR)
        inputs[prediction->car] = prediction->own[tick % MAX_LEAD_TICKS];
}

void prediction_confirm(prediction_t *prediction, ticks_t tick, const input_t inputs[])
{
    const size_t size = (size_t)prediction->setup->event.cars * sizeof *inputs;
    input_t expected[MAX_CARS];
    expect_inputs(prediction, tick, expected);
    prediction->is_mispredicted |= memcmp(expected, inputs, size) != 0;
    memcpy(prediction->assumed_inputs, inputs, size);
}

static void simulate_to_end(prediction_t *prediction)
{
    state_t *state = &prediction->state;
    while (state->race.tick < prediction->end_tick && !race_is_over(state)) {
        input_t inputs[MAX_CARS];
        expect_inputs(prediction, state->race.tick, inputs);
        prediction->before = *state;
        race_step(state, prediction->setup, inputs);
    }
}

void prediction_correct(prediction_t *prediction, const state_t *confirmed)
{
    const bool is_overtaken =
        confirmed->race.tick > prediction->end_tick || prediction->end_tick == 0;
    if (is_overtaken)
        prediction->first_tick = prediction->end_tick = confirmed->race.tick;
    if (is_overtaken || prediction->is_mispredicted)
        prediction->before = prediction->state = *confirmed;
    prediction->is_mispredicted = false;
    simulate_to_end(prediction);
}

void prediction_step(prediction_t *prediction, const input_t *own)
{
    prediction->own[prediction->end_tick++ % MAX_LEAD_TICKS] = *own;
    simulate_to_end(prediction);
}
