/* The whole of a race at one tick: 32-bit fields only, and no pointers. */
#ifndef ENGINE_RACE_STATE_H
#define ENGINE_RACE_STATE_H

#include "engine/race/car.h"
#include "engine/road/state.h"
#include "engine/stunt/state.h"

#define RACE_FIELDS(X)                                                         \
    X(1, ticks, tick, 0, MAX_TICKS)                                            \
    X(2, ticks, end_tick, 0, MAX_TICKS) /* 0 while a player is still racing */ \
    X(3, number, traffic_random, INT32_MIN, INT32_MAX)

typedef struct {
    RACE_FIELDS(FIELD_MEMBER)
} race_t;

typedef struct {
    race_t race;
    car_t cars[MAX_CARS];
    road_state_t road;
    stunt_state_t stunt;
} state_t;

/* The slots of a state_t that a race with this setup uses. The others stay zero. */
void state_layout(layout_t *layout, const setup_t *setup);

/* The slots of an array of one input_t for each car. */
void state_input_layout(layout_t *layout, const setup_t *setup);

/* Whether a state from a file is safe to step, draw and measure. */
bool state_is_sound(const state_t *state, const setup_t *setup, const layout_t *layout);

#endif
