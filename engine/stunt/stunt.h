/* The stunt simulation: a rigid body on sprung wheels, among solid tiles. */
#ifndef ENGINE_STUNT_STUNT_H
#define ENGINE_STUNT_STUNT_H

#include "engine/state/simulation.h"

extern const simulation_t stunt_simulation;
extern const geometry_t stunt_geometry;

void stunt_start(state_t *state, const setup_t *setup);
void stunt_step(state_t *state, const setup_t *setup, const number_t pressed[]);

/* For an editor: puts a car at rest at the start of a piece, as if it had driven there. */
void stunt_put_car(stunt_car_t *car, const world_t *world, int32_t piece);

#endif
