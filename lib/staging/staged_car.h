/* The states of a logged car, tick by tick, as if the stunt simulation had driven it. */
#ifndef LIB_STAGING_STAGED_CAR_H
#define LIB_STAGING_STAGED_CAR_H

#include "lib/staging/staged_drive.h"
#include "lib/staging/staged_world.h"
#include "lib/staging/track_snapping.h"

typedef struct {
    state_t state; /* of a single-car race */

    const staged_drive_t *drive;
    const staged_world_t *world;
    const entrant_t *entrant;
    road_place_t place;
    track_snap_t snap; /* on the log's own track */
    dvec3_t at, heading;
    double speed_mps, accel_mps2, turn_rate; /* the last two are eased; in rad/s to the right */
    double top_speed_mps, top_rpm;
    quaternion_t gaze;
} staged_car_t;

/* The drive's path must have been placed in the world. This gives the state of tick 0. */
void staged_car_start(staged_car_t *car, const staged_drive_t *drive, const staged_world_t *world,
                      const entrant_t *entrant);

/* Returns false after the last tick. */
bool staged_car_step(staged_car_t *car);

#endif
