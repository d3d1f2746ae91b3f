/* The whole of a race at one tick: 32-bit fields only, and no pointers. */
#ifndef ENGINE_STATE_STATE_H
#define ENGINE_STATE_STATE_H

#include "engine/state/road_state.h"
#include "engine/state/stunt_state.h"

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

/* A group with an instance for each car. Group ids are as permanent as field ids. */
#define STATE_CAR_GROUP(id, fields, first, type)                                \
    {                                                                           \
        id, "car", GROUP_FIELDS(fields), offsetof(state_t, first), sizeof(type) \
    }

#endif
