/* The road simulation: a distance along a strip and an offset across it. */
#ifndef ENGINE_ROAD_ROAD_H
#define ENGINE_ROAD_ROAD_H

#include "engine/state/simulation.h"

extern const simulation_t road_simulation;
extern const geometry_t road_geometry;

void road_start(state_t *state, const setup_t *setup);
void road_step(state_t *state, const setup_t *setup, const number_t pressed[]);

/* The part of road_step that moves the traffic. */
void traffic_step(state_t *state, const setup_t *setup);

/* In space, the origin is on the start line, and the first straight runs along -Z. */
track_cursor_t road_cursor_start(const setup_t *setup);

/* Moves on a segment. `route` is as in a car's state. */
void road_cursor_advance(track_cursor_t *cursor, const setup_t *setup, number_t route);

/* Costs a step for each segment that the car has covered since the cursor last followed it. */
car_pose_t road_car_pose(track_cursor_t *cursor, const setup_t *setup, const road_car_t *car,
                         ticks_t tick);

#endif
