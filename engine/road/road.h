/* The road simulation: a distance along a ribbon and an offset across it. */
#ifndef ENGINE_ROAD_ROAD_H
#define ENGINE_ROAD_ROAD_H

#include "engine/race/state.h"

void road_start(state_t *state, const setup_t *setup);

/* One tick on the cars' stored controls; `pressed` has the buttons that each just pushed. */
void road_step(state_t *state, const setup_t *setup, const number_t pressed[]);

/* How far a car is past the last line that it crossed; negative on the grid. */
length_t road_lap_distance(const state_t *state, const setup_t *setup, int32_t car);

/* From a stage's line to the next. */
length_t road_lap_length(const setup_t *setup, int32_t stage);

/* The stage whose line a car last crossed, or is about to from the grid. */
int32_t road_lap_stage(const body_t *body);

#endif
