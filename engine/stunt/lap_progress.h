/* Follows a car along the route, keeps its times, and charges it for short cuts. */
#ifndef ENGINE_STUNT_LAP_PROGRESS_H
#define ENGINE_STUNT_LAP_PROGRESS_H

#include "engine/state/stunt_state.h"
#include "engine/stunt/route.h"

/* How long each must have lasted before a driver is told. */
enum { WRONG_WAY_TICKS = SECONDS(1), ASTRAY_TICKS = SECONDS(2) };

/* After the car has moved in this tick. */
void progress_step(stunt_car_t *car, timing_t *timing, const setup_t *setup, ticks_t tick);

/* Sets the progress of a car that is put at the start of a piece which it has passed. */
void progress_go_back(stunt_car_t *car, const world_t *world, int32_t piece);

/* Moves a car's mark to the nearest step of its piece, however far along that is. */
void progress_find_place(stunt_car_t *car, const world_t *world);

static inline route_mark_t progress_mark(const stunt_car_t *car)
{
    return (route_mark_t){car->route.piece, car->route.step};
}

#endif
