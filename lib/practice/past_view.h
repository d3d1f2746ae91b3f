/* A history's states, for showing it in any order. Each is simulated from its checkpoint. */
#ifndef LIB_PRACTICE_PAST_VIEW_H
#define LIB_PRACTICE_PAST_VIEW_H

#include "lib/race/history.h"

/* Zero it for an empty one. */
typedef struct {
    race_history_t history;
    const history_section_t *section; /* whose states are at hand, or NULL */
    state_t *states;
} past_view_t;

/* The state of a tick that the history has. Unless that is its last, the next state follows in
 * memory. They last until a tick of another section is asked for. */
const state_t *past_view_states(past_view_t *view, const setup_t *setup, ticks_t tick);

void past_view_free(past_view_t *view);

#endif
