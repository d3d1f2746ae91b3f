#include "lib/practice/past_view.h"

#include "engine/race/race.h"
#include "formats/io/memory.h"
#include "formats/replay/tape.h"

const state_t *past_view_states(past_view_t *view, const setup_t *setup, ticks_t tick)
{
    const history_section_t *section = history_section_at(&view->history, tick);
    if (view->states == NULL)
        view->states = memory_zeroed(HISTORY_SECTION_TICKS + 1, sizeof *view->states);
    if (section != view->section) {
        state_t *state = view->states;
        *state = section->start.state;
        for (cursor_t tape = cursor_over(&section->tape); tape.left != 0; state++) {
            input_t inputs[MAX_CARS] = {{0}};
            tape_take_tick(&tape, inputs, setup->event.cars);
            state[1] = state[0];
            race_step(&state[1], setup, inputs);
        }
        view->section = section;
    }
    return &view->states[tick - section->start.state.race.tick];
}

void past_view_free(past_view_t *view)
{
    history_free(&view->history);
    memory_free(view->states);
    *view = (past_view_t){0};
}
