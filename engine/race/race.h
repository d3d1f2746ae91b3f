/* The race: the one interface in front of the simulations. The race_ functions need a setup that
 * has been through setup_prepare. Nothing here allocates, reads a clock or touches a global. */
#ifndef ENGINE_RACE_RACE_H
#define ENGINE_RACE_RACE_H

#include "engine/road/road.h"
#include "engine/stunt/stunt.h"

enum { PULL_UP_TICKS = SECONDS(4) }; /* from the last player's finish to the end */

static inline const simulation_t *simulation_of(int32_t id)
{
    return SIMULATION_PICK(id, simulation);
}

int32_t newest_physics(int32_t simulation);

/* The version for a new race. One player's race keeps an older one if it is the very same race. */
int32_t physics_for(const event_t *event);

/* Fills in the rules of its physics version, which must be a known one. */
void setup_resolve_rules(setup_t *setup);

/* Checks a filled-in setup and resolves its rules. Returns what is wrong with it, or NULL. */
const char *setup_prepare(setup_t *setup);

/* The slots of a state_t that a race with this setup uses. The others stay zero. */
void state_layout(layout_t *layout, const setup_t *setup);

/* The slots of an array of one input_t for each car. */
void state_input_layout(layout_t *layout, const setup_t *setup);

/* Whether a state from a file is safe to step, draw and measure. */
bool state_is_sound(const state_t *state, const setup_t *setup, const layout_t *layout);

/* The rest of that, for a state whose fields are each known to be in range. */
bool state_fits_setup(const state_t *state, const setup_t *setup);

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

motion_t race_motion(const state_t *state, const setup_t *setup, int32_t car);

/* A car's place among the driven cars, from 1. */
int32_t race_position(const state_t *state, const setup_t *setup, int32_t car);

#endif
