/* The stunt simulation: a rigid body on sprung wheels, among solid tiles. */
#ifndef ENGINE_STUNT_STUNT_H
#define ENGINE_STUNT_STUNT_H

#include "engine/race/state.h"

void stunt_start(state_t *state, const setup_t *setup);

/* For an editor: puts a car at rest at the start of a piece, as if it had driven there. */
void stunt_put_car(stunt_car_t *car, const world_t *world, int32_t piece);

/* One tick on the cars' stored controls; `pressed` has the buttons that each just pushed. */
void stunt_step(state_t *state, const setup_t *setup, const number_t pressed[]);

/* For a car whose fields are each in range. */
bool stunt_car_is_sound(const stunt_car_t *car, const world_t *world);

#endif
