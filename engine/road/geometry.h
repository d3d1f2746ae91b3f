/* A road laid out in space, with the origin on the start line and the first straight along -Z. */
#ifndef ENGINE_ROAD_GEOMETRY_H
#define ENGINE_ROAD_GEOMETRY_H

#include "engine/state/simulation.h"

extern const geometry_t road_geometry;

track_cursor_t road_cursor_start(const setup_t *setup);

/* Moves on a segment. `route` is as in a car's state. */
void road_cursor_advance(track_cursor_t *cursor, const setup_t *setup, number_t route);

/* Costs a step for each segment that the car has covered since the cursor last followed it. */
car_pose_t road_car_pose(track_cursor_t *cursor, const setup_t *setup, const road_car_t *car,
                         ticks_t tick);

#endif
