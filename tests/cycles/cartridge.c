/* Plays the scenario on a Mega Drive's 68000, and checks that it ends as it did on the host. */
#include "tests/cycles/cartridge.h"
#include "engine/race/race.h"

/* These two are apart, so that their layouts leave the stack to the scenario. */
static __attribute__((noinline)) bool open_setup(setup_t *setup)
{
    layout_t layout;
    setup_layout(&layout, 1);
    for (size_t i = 0; i < layout.count; i++)
        slot_set(&layout.slots[i], setup, scenario_setup[i]);
    return track_open(&setup->track, scenario_track, scenario_track_words) == NULL &&
           setup_prepare(setup) == NULL;
}

static __attribute__((noinline)) bool is_last_state(const setup_t *setup, const state_t *state)
{
    layout_t layout;
    state_layout(&layout, setup);
    for (size_t i = 0; i < layout.count; i++) {
        if (slot_get(&layout.slots[i], state) != scenario_last_state[i])
            return false;
    }
    return true;
}

static bool play(void)
{
    setup_t setup = {0};
    if (!open_setup(&setup))
        return false;
    state_t state;
    race_start(&state, &setup);
    return cartridge_play(&setup, &state) && is_last_state(&setup, &state);
}

void cartridge_main(void)
{
    signal_word = play() ? SIGNAL_SAME : SIGNAL_DIFFERENT;
}
