/* Where cars and the centre line are in space, in any kind of world. */
#ifndef ENGINE_RACE_GEOMETRY_H
#define ENGINE_RACE_GEOMETRY_H

#include "engine/road/road.h"
#include "engine/stunt/stunt.h"

static inline const geometry_t *geometry_of(int32_t simulation)
{
    return SIMULATION_PICK(simulation, geometry);
}

/* Each kind of world has its own origin: see road/road.h and track/stunt_world.h. */
static inline car_pose_t race_car_pose(track_cursor_t *cursor, const setup_t *setup,
                                       const state_t *state, int32_t car)
{
    return geometry_of(setup->event.simulation)->car_pose(cursor, setup, state, car);
}

#endif
