/* Signals each tick of the scenario to count.lua. */
#include "tests/cycles/cartridge.h"

bool cartridge_play(const setup_t *setup, state_t *state)
{
    for (ticks_t tick = 0; tick < scenario_ticks; tick++) {
        const input_t input = scenario_input(tick);
        signal_word = SIGNAL_BEGIN;
        race_step(state, setup, &input);
        /* Nothing moves on a stunt track before the green light. */
        if (!setup_is_stunt(setup) || tick >= GREEN_LIGHT_TICK)
            signal_word = SIGNAL_END;
    }
    return true;
}
