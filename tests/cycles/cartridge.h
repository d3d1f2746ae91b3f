#ifndef TESTS_CYCLES_CARTRIDGE_H
#define TESTS_CYCLES_CARTRIDGE_H

#include "engine/frame/frame.h"
#include "engine/race/race.h"
#include "tests/cycles/scenario.h"

enum { SIGNAL_BEGIN = 1, SIGNAL_END, SIGNAL_SAME, SIGNAL_DIFFERENT };

extern volatile uint16_t signal_word; /* placed by cartridge.ld */

void cartridge_main(void);

/* Plays the scenario from its start to its end, and signals what is to be timed. */
bool cartridge_play(const setup_t *setup, state_t *state);

static inline input_t scenario_input(ticks_t tick)
{
    const int16_t *values = scenario_inputs[tick];
    return (input_t){values[0], values[1], values[2], values[3]};
}

#endif
