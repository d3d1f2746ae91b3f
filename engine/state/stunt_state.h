/* The stunt simulation's part of the state. */
#ifndef ENGINE_STATE_STUNT_STATE_H
#define ENGINE_STATE_STUNT_STATE_H

#include "engine/math/rotation.h"
#include "engine/state/car_state.h"

enum {
    MAX_PLACE = (MAX_GRID_CELLS + MAX_MODEL_CELLS + 4) * CELL_LENGTH,
    MIN_PLACE = -4 * CELL_LENGTH,
    MAX_ALTITUDE = 4000 * METRE,
    MAX_SPIN = FINE_ONE / 5, /* 12 radians a second */
    MAX_STRAY = 64 * METRE,
    MAX_LAP_DISTANCE = (MAX_LAP_METRES + 4) * METRE,
    MAX_COUNTED_TICKS = SECONDS(4),
};

enum {
    CONDITION_SOUND,
    CONDITION_WRECKED,
    CONDITION_SUNK,
    CONDITION_RESTARTING, /* just put back; other cars pass through it */
    CONDITION_COUNT,
};

/* The centre of mass, a quaternion, and how each changes in a tick. All are in the world's axes. */
#define RIGID_FIELDS(X)                      \
    X(1, length, x, MIN_PLACE, MAX_PLACE)    \
    X(2, length, y, MIN_PLACE, MAX_ALTITUDE) \
    X(3, length, z, MIN_PLACE, MAX_PLACE)    \
    X(4, fine, qx, -FINE_ONE, FINE_ONE)      \
    X(5, fine, qy, -FINE_ONE, FINE_ONE)      \
    X(6, fine, qz, -FINE_ONE, FINE_ONE)      \
    X(7, fine, qw, -FINE_ONE, FINE_ONE)      \
    X(8, speed, vx, -MAX_SPEED, MAX_SPEED)   \
    X(9, speed, vy, -MAX_SPEED, MAX_SPEED)   \
    X(10, speed, vz, -MAX_SPEED, MAX_SPEED)  \
    X(11, fine, spin_x, -MAX_SPIN, MAX_SPIN) \
    X(12, fine, spin_y, -MAX_SPIN, MAX_SPIN) \
    X(13, fine, spin_z, -MAX_SPIN, MAX_SPIN)

/* `gaze` is the car's rotation, eased, and held through a crash. A chase camera goes by it. */
#define RIDE_FIELDS(X)                                                               \
    X(1, speed, speed, 0, MAX_SPEED)                                                 \
    X(2, ratio, lock, -ONE, ONE)                                                     \
    X(3, ratio, slide, 0, ONE)                                                       \
    X(4, ratio, dust, 0, ONE)                                                        \
    X(5, number, wheels_down, 0, 4)                                                  \
    X(6, number, reversing, 0, 1)                                                    \
    X(7, number, condition, 0, CONDITION_COUNT - 1)                                  \
    X(8, ticks, condition_age, 0, MAX_COUNTED_TICKS)                                 \
    X(9, ticks, stranded, 0, MAX_COUNTED_TICKS) /* at rest, and not on its wheels */ \
    X(10, ticks, bump_tick, 0, MAX_TICKS)                                            \
    X(11, ratio, gaze_x, -ONE, ONE)                                                  \
    X(12, ratio, gaze_y, -ONE, ONE)                                                  \
    X(13, ratio, gaze_z, -ONE, ONE)                                                  \
    X(14, ratio, gaze_w, -ONE, ONE)

/* Where the car is on the route; or, if it has left it, where it last was. */
#define ROUTE_FIELDS(X)                                                                       \
    X(1, number, piece, 0, NO_PIECE - 1)                                                      \
    X(2, number, step, 0, MAX_LANE_POINTS - 1)                                                \
    X(3, number, before_line, 0, 1) /* the line that its lap counts from, as on the grid */   \
    X(4, length, distance, -MAX_LAP_DISTANCE, MAX_LAP_DISTANCE)                               \
    X(5, length, offset, -MAX_STRAY, MAX_STRAY)                                               \
    X(6, ticks, astray, 0, MAX_COUNTED_TICKS)                                                 \
    X(7, ticks, rejoining, 0, MAX_COUNTED_TICKS) /* astray, but driving along a later part */ \
    X(8, ticks, wrong_way, 0, MAX_COUNTED_TICKS)                                              \
    X(9, ticks, penalty_tick, 0, MAX_TICKS)

typedef struct {
    RIGID_FIELDS(FIELD_MEMBER)
} rigid_state_t;

typedef struct {
    RIDE_FIELDS(FIELD_MEMBER)
} ride_t;

typedef struct {
    ROUTE_FIELDS(FIELD_MEMBER)
} route_state_t;

typedef struct {
    rigid_state_t body;
    ride_t ride;
    route_state_t route;
} stunt_car_t;

typedef struct {
    stunt_car_t cars[MAX_CARS];
} stunt_state_t;

static inline vector_t stunt_place(const stunt_car_t *car)
{
    return (vector_t){car->body.x, car->body.y, car->body.z};
}

static inline vector_t stunt_velocity(const stunt_car_t *car)
{
    return (vector_t){car->body.vx, car->body.vy, car->body.vz};
}

static inline quaternion_t stunt_rotation(const stunt_car_t *car)
{
    return (quaternion_t){car->body.qx, car->body.qy, car->body.qz, car->body.qw};
}

static inline quaternion_t stunt_gaze(const stunt_car_t *car)
{
    enum { FINER = FINE_ONE / ONE };
    return (quaternion_t){car->ride.gaze_x * FINER, car->ride.gaze_y * FINER,
                          car->ride.gaze_z * FINER, car->ride.gaze_w * FINER};
}

/* The next value of a field that counts how long something has held. */
static inline ticks_t stunt_count_while(bool holds, ticks_t count)
{
    return holds ? min32(count + 1, MAX_COUNTED_TICKS) : 0;
}

static inline bool stunt_has_crashed(const stunt_car_t *car)
{
    return car->ride.condition == CONDITION_WRECKED || car->ride.condition == CONDITION_SUNK;
}

#endif
