/* Plays the scenario on a Mega Drive's 68000, and checks that it ends as it did on the host. */
#include "tests/cycles/cartridge.h"
#include "engine/race/race.h"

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
    if (!cartridge_play(&setup, &state))
        return false;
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
