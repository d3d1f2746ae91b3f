/* Ordinary traffic: it appears ahead of the players, keeps to lanes and changes them. */
#ifndef ENGINE_ROAD_TRAFFIC_H
#define ENGINE_ROAD_TRAFFIC_H

#include "engine/state/state.h"

void traffic_step(state_t *state, const setup_t *setup);

#endif
