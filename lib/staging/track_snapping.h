/* Sets a car that was driven in another game on our version of its track, whose ramps, bankings and
 * loops are not quite the same shape. */
#ifndef LIB_STAGING_TRACK_SNAPPING_H
#define LIB_STAGING_TRACK_SNAPPING_H

#include "engine/state/stunt_state.h"
#include "lib/staging/road_plan.h"

/* Zero it to begin. */
typedef struct {
    road_place_t place; /* `at` is under the wheels, even in flight */
    route_state_t route;
    double pull; /* how much it is held to a narrow lane, from 0 to 1 */
    bool has_left_start;
} track_snap_t;

/* Call it for each tick in turn. The velocity is in m/s. */
void track_snap_move(track_snap_t *snap, const world_t *world, dvec3_t at, dvec3_t velocity);

/* To the nearest lane of the route; infinite if none is within a cell or so. */
double route_distance_from_m(const world_t *world, dvec3_t at);

#endif
