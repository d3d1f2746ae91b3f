/* Plays the scenario on a Mega Drive's 68000, and signals each step to count.lua. */
#include "engine/race/race.h"
#include "tests/cycles/scenario.h"

enum { SIGNAL_BEGIN = 1, SIGNAL_END, SIGNAL_SAME, SIGNAL_DIFFERENT };

extern volatile uint16_t signal_word; /* placed by cartridge.ld */

void cartridge_main(void);

static bool play(void)
{
    setup_t setup = {0};
    layout_t layout;
    setup_layout(&layout, 1);
    for (size_t i = 0; i < layout.count; i++)
        slot_set(&layout.slots[i], &setup, scenario_setup[i]);
    if (track_open(&setup.track, scenario_track, scenario_track_words) != NULL ||
        setup_prepare(&setup) != NULL)
        return false;

    state_t state;
    race_start(&state, &setup);
    for (ticks_t tick = 0; tick < scenario_ticks; tick++) {
        const input_t input = {scenario_inputs[tick][0], scenario_inputs[tick][1],
                               scenario_inputs[tick][2], 0};
        signal_word = SIGNAL_BEGIN;
        race_step(&state, &setup, &input);
        signal_word = SIGNAL_END;
    }
    state_layout(&layout, &setup);
    for (size_t i = 0; i < layout.count; i++) {
        if (slot_get(&layout.slots[i], &state) != scenario_last_state[i])
            return false;
    }
    return true;
}

void cartridge_main(void)
{
    signal_word = play() ? SIGNAL_SAME : SIGNAL_DIFFERENT;
}
