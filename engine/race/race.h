/* The race itself: the one interface in front of the simulations. Setups must have been through
 * setup_prepare. Nothing here allocates, reads a clock or touches a global. */
#ifndef ENGINE_RACE_RACE_H
#define ENGINE_RACE_RACE_H

#include "engine/race/state.h"

/* Fills in the state of tick 0. */
void race_start(state_t *state, const setup_t *setup);

/* Advances one tick; `inputs` has an entry for each car. Does nothing once the race is over. */
void race_step(state_t *state, const setup_t *setup, const input_t inputs[]);

/* Whether every player is done and the cars have had time to pull up. */
bool race_is_over(const state_t *state);

/* A car's place among the driven cars, from 1. */
int32_t race_position(const state_t *state, const setup_t *setup, int32_t car);

#endif
