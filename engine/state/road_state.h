/* The road simulation's part of the state. */
#ifndef ENGINE_STATE_ROAD_STATE_H
#define ENGINE_STATE_ROAD_STATE_H

#include "engine/state/car_state.h"

enum {
    MAX_OFFSET = 64 * METRE,
    MAX_SIDE_SPEED = KMH(200),
    MIN_DISTANCE = -512 * METRE,
    MAX_DISTANCE = (MAX_STAGE_SEGMENTS + 64) * SEGMENT_LENGTH,
    MAX_INCIDENT_TICKS = SECONDS(3),
};

enum {
    INCIDENT_NONE,
    INCIDENT_KNOCK, /* stopped dead by scenery */
    INCIDENT_SPIN,
    INCIDENT_TUMBLE,
    INCIDENT_RECOVERY, /* being put back on the road */
    INCIDENT_COUNT,
};

enum {
    VEHICLE_NONE,
    VEHICLE_SALOON,
    VEHICLE_HATCH,
    VEHICLE_PICKUP,
    VEHICLE_VAN,
    VEHICLE_TRUCK,
    VEHICLE_COUNT
};

/* Where anything on wheels is, and how it moves. road/course.h draws the coordinates. */
#define BODY_FIELDS(X)                                                                  \
    X(1, number, stage, 0, MAX_STAGES - 1)                                              \
    X(2, number, from_stage, 0, MAX_STAGES - 1)                                         \
    X(3, number, branch, -1, 1) /* the side of the fork that led here; 0 if none did */ \
    X(4, length, distance, MIN_DISTANCE, MAX_DISTANCE) /* past the stage's line */      \
    X(5, length, offset, -MAX_OFFSET, MAX_OFFSET)      /* right of the centre */        \
    X(6, speed, speed, 0, MAX_SPEED)                                                    \
    X(7, speed, side_speed, -MAX_SIDE_SPEED, MAX_SIDE_SPEED)

#define HANDLING_FIELDS(X)                                                           \
    X(1, ratio, lock, -ONE, ONE) /* of the front wheels */                           \
    X(2, ratio, slide, 0, ONE)                                                       \
    X(3, number, sides_off, 0, 2) /* how many of the car's sides are off the road */ \
    X(4, ratio, dust, 0, ONE)                                                        \
    X(5, angle, heading, -TURN / 2, TURN / 2) /* of the road; scrolls the skyline */ \
    X(6, number, incident, 0, INCIDENT_COUNT - 1)                                    \
    X(7, ticks, incident_age, 0, MAX_INCIDENT_TICKS)                                 \
    X(8, number, incident_side, -1, 1) /* the way that the car was thrown */         \
    X(9, ticks, bump_tick, 0, MAX_TICKS)                                             \
    X(10, number, legs, 0, MAX_TICKS)  /* how many stage ends it has passed */       \
    X(11, number, forks, 0, MAX_FORKS) /* how many it has passed */                  \
    X(12, number, route, 0, INT32_MAX) /* bit n is set if it went right at fork n */

#define TRAFFIC_FIELDS(X)                                                \
    X(1, number, vehicle, 0, VEHICLE_COUNT - 1)                          \
    X(2, number, look, 0, UINT8_MAX) /* picks the paint */               \
    X(3, number, lane, -1, 1)                                            \
    X(4, number, fork_side, -1, 1)                                       \
    X(5, speed, cruise, 0, MAX_SPEED)                                    \
    X(6, speed, pace, 0, MAX_SPEED) /* below the cruise while held up */ \
    X(7, ticks, born_tick, 0, MAX_TICKS)                                 \
    X(8, number, passed, 0, 1)                                           \
    X(9, length, aim, -MAX_OFFSET, MAX_OFFSET) /* the offset that it is making for */

typedef struct {
    BODY_FIELDS(FIELD_MEMBER)
} body_t;

/* Where one body is, seen from another. */
typedef struct {
    length_t along; /* FAR_APART if the roads do not meet */
    length_t across;
    bool parted; /* on the two branches of one fork, so `across` means nothing */
} gap_t;

typedef struct {
    HANDLING_FIELDS(FIELD_MEMBER)
} handling_t;

typedef struct {
    TRAFFIC_FIELDS(FIELD_MEMBER)
} traffic_plan_t;

typedef struct {
    body_t body;
    handling_t handling;
} road_car_t;

typedef struct {
    body_t body;
    traffic_plan_t plan;
} traffic_t;

typedef struct {
    road_car_t cars[MAX_CARS];
    traffic_t traffic[MAX_TRAFFIC];
} road_state_t;

#endif
