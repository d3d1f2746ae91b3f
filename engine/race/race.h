/* The race itself: the one interface in front of the simulations. Setups must have been through
 * setup_prepare. Nothing here allocates, reads a clock or touches a global. */
#ifndef ENGINE_RACE_RACE_H
#define ENGINE_RACE_RACE_H

#include "engine/race/state.h"

enum { PULL_UP_TICKS = SECONDS(4) }; /* from the last player's finish to the end */

/* Fills in the state of tick 0. */
void race_start(state_t *state, const setup_t *setup);

/* Advances one tick; `inputs` has an entry for each car. Does nothing once the race is over. */
void race_step(state_t *state, const setup_t *setup, const input_t inputs[]);

/* Whether every player is done and the cars have had time to pull up. */
bool race_is_over(const state_t *state);

/* How far a car is past the last line that it crossed; negative on the grid. */
length_t race_lap_distance(const state_t *state, const setup_t *setup, int32_t car);

/* The stage that a car's lap is of, and how long a lap of a stage is. */
int32_t race_lap_stage(const state_t *state, const setup_t *setup, int32_t car);
length_t race_lap_length(const setup_t *setup, int32_t stage);

/* What can be said of a car's driving on either kind of track. */
typedef struct {
    speed_t speed;
    length_t offset; /* right of the middle of the road */
    ratio_t lock, slide, dust;
    ticks_t bump_tick;
    bool is_thrown, is_reversing;
} motion_t;

motion_t race_motion(const state_t *state, const setup_t *setup, int32_t car);

/* A car's place among the driven cars, from 1. */
int32_t race_position(const state_t *state, const setup_t *setup, int32_t car);

#endif
