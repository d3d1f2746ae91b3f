/* What happens when a car meets scenery or another vehicle. */
#ifndef ENGINE_ROAD_COLLISION_H
#define ENGINE_ROAD_COLLISION_H

#include "engine/road/course.h"
#include "engine/state/state.h"

/* Keeps a car within the verges, and lets it hit what stands there. */
void collision_with_roadside(road_car_t *car, const setup_t *setup, const cross_section_t *road,
                             ticks_t tick);

/* Bumps every driven car against the others and against the traffic. */
void collision_between_vehicles(state_t *state, const setup_t *setup);

#endif
