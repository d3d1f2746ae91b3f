/* The road simulation: a distance along a strip and an offset across it. */
#ifndef ENGINE_ROAD_ROAD_H
#define ENGINE_ROAD_ROAD_H

#include "engine/state/simulation.h"

extern const simulation_t road_simulation;

void road_start(state_t *state, const setup_t *setup);
void road_step(state_t *state, const setup_t *setup, const number_t pressed[]);

#endif
