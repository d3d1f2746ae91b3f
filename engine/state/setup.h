/* Everything that is settled before a race. A race is a function of its setup and its inputs. */
#ifndef ENGINE_STATE_SETUP_H
#define ENGINE_STATE_SETUP_H

#include "engine/state/field_table.h"
#include "engine/track/track.h"

enum {
    MAX_CARS = 8,
    MAX_TRAFFIC = 8,
    MAX_GEARS = 6,
    MAX_LAPS = 9999,
    MAX_SPEED = KMH(400),
    MAX_NAME_BYTES = 127,
};

enum { SIMULATION_ROAD = 1, SIMULATION_STUNT };
enum { ROAD_PHYSICS_VERSION = 2, STUNT_PHYSICS_VERSION = 2 };
enum { MODE_ARCADE, MODE_TRIAL, MODE_CONTINUOUS, MODE_COUNT };
enum { DIFFICULTY_EASY, DIFFICULTY_NORMAL, DIFFICULTY_HARD, DIFFICULTY_HARDEST, DIFFICULTY_COUNT };

#define EVENT_FIELDS(X)                                                                       \
    X(1, number, simulation, SIMULATION_ROAD, SIMULATION_STUNT)                               \
    X(2, number, physics, 1, INT32_MAX)                                                       \
    X(3, number, mode, 0, MODE_COUNT - 1)                                                     \
    X(4, number, stage, 0, MAX_STAGES - 1) /* where the race starts */                        \
    X(5, number, laps, 0, MAX_LAPS)        /* of a time trial; 0 never ends */                \
    X(6, number, difficulty, 0, DIFFICULTY_COUNT - 1)                                         \
    X(7, number, seed, INT32_MIN, INT32_MAX)                                                  \
    X(8, number, cars, 1, MAX_CARS)                                                           \
    X(9, number, players, 1, MAX_CARS)          /* the first cars; the race ends with them */ \
    X(10, number, traffic, 0, MAX_TRAFFIC)      /* at the start; one more each stage... */    \
    X(11, number, traffic_most, 0, MAX_TRAFFIC) /* ...up to this many */

#define CHASSIS_FIELDS(X)                                                                    \
    X(1, number, gear_count, 1, MAX_GEARS)                                                   \
    X(2, accel, brakes, MPS2(5), MPS2(60))                                                   \
    X(3, speed, steering, KMH(20), KMH(120))     /* across the road, at full lock */         \
    X(4, ratio, grip, PERCENT(20), PERCENT(190)) /* the tyre load at which a slide begins */ \
    X(5, speed, off_road_speed, KMH(20), KMH(200))                                           \
    X(6, kilos, mass, 300, 20000)

#define GEAR_FIELDS(X)                         \
    X(1, speed, top_speed, KMH(20), MAX_SPEED) \
    X(2, accel, pull, MPS2(1), MPS2(40))

/* What may differ between two drivers whose times are comparable. */
#define TRIM_FIELDS(X)                                \
    X(1, number, manual, 0, 1)                        \
    X(2, number, body, 0, UINT16_MAX) /* an art id */ \
    X(3, number, paint, 0, 0xFFFFFF)

typedef struct {
    EVENT_FIELDS(FIELD_MEMBER)
} event_t;

typedef struct {
    CHASSIS_FIELDS(FIELD_MEMBER)
} chassis_t;

typedef struct {
    GEAR_FIELDS(FIELD_MEMBER)
} gear_t;

typedef struct {
    TRIM_FIELDS(FIELD_MEMBER)
} trim_t;

/* What chose a car's inputs, by its own account. Replays store these numbers. */
typedef enum {
    DRIVEN_UNKNOWN,
    DRIVEN_LIVE,
    DRIVEN_BY_AI,
    DRIVEN_BY_SCRIPT,
    DRIVEN_BY_PIPE,
    DRIVEN_IN_LOG, /* a drive from elsewhere, whose states were staged and not simulated */
    DRIVEN_BY_SEARCH,
    DRIVEN_KIND_COUNT
} driver_kind_t;

/* What is known of a drive from a log; the HUD shows no more. No file stores it. */
typedef struct {
    int32_t first_lap; /* the log's number for the race's first */
    bool has_laps, has_total, has_revs;
    bool has_inputs[3]; /* steering, throttle and brake */
    bool padding[2];    /* which a 68000 would leave out */
} log_facts_t;

typedef struct {
    chassis_t chassis;
    gear_t gears[MAX_GEARS];
    trim_t trim;
    char model[MAX_NAME_BYTES + 1];
    char driver[MAX_NAME_BYTES + 1];
    driver_kind_t driver_kind;
    log_facts_t log;
} entrant_t;

_Static_assert(sizeof(entrant_t) % 4 == 0, "fields are found by their index among 32-bit words");

static inline bool entrant_is_logged(const entrant_t *entrant)
{
    return HAS_STUNTS && entrant->driver_kind == DRIVEN_IN_LOG;
}

/* What a physics version means. The simulation asks about these, never about the number. */
typedef struct {
    speed_t scenery_spin_speed;   /* hitting scenery at this speed spins the car */
    speed_t scenery_tumble_speed; /* and at this speed rolls it */
    speed_t bump_spin_speed;      /* running into a car this much slower spins it */
    bool players_start_level;
} road_rules_t;

typedef struct {
    speed_t crash_speed;   /* hitting anything this fast wrecks the car */
    speed_t landing_speed; /* but its floor can take this much */
    bool players_start_level;
    bool grid_is_on_route; /* or else a car far up the grid counts as behind, until it rejoins */
    bool collides_with_every_face; /* or else only the first MAX_NEARBY_FACES around it */
} stunt_rules_t;

typedef struct {
    event_t event;
    entrant_t entrants[MAX_CARS];
    track_t track;
    road_rules_t rules;
    stunt_rules_t stunt_rules;

    /* These tell of the recording, and change nothing in the race. */
    ticks_t resumed_tick; /* where it was taken over, or where practice first helped; or 0 */
    bool is_practice;     /* it was helped, and not taken over from a replay */
    bool has_owner;       /* it is one player's of several, as a network client's is */
    int32_t own_car;      /* that player's; otherwise 0 */
} setup_t;

static inline bool setup_is_stunt(const setup_t *setup)
{
    return HAS_STUNTS && setup->event.simulation == SIMULATION_STUNT;
}

/* Whether its driver had more than one try at any moment, or more than real time. */
static inline bool setup_is_assisted(const setup_t *setup)
{
    bool is_searched = false;
    for (int32_t car = 0; car < setup->event.cars; car++)
        is_searched |= setup->entrants[car].driver_kind == DRIVEN_BY_SEARCH;
    return setup->resumed_tick != 0 || setup->is_practice || is_searched;
}

/* For a setup that is copied for a new race. */
static inline void setup_clear_assistance(setup_t *setup)
{
    setup->resumed_tick = 0;
    setup->is_practice = false;
}

/* The groups of a setup's slots: the top byte of their ids. */
enum { GROUP_EVENT = 0x40, GROUP_CHASSIS, GROUP_TRIM, GROUP_FIRST_GEAR };

/* The numbers of a setup with this many cars. */
void setup_layout(layout_t *layout, int32_t car_count);

bool setup_event_is_in_range(const event_t *event);
bool setup_entrant_is_in_range(const entrant_t *entrant);

enum { GRID_STEPS_TO_EDGE = 12, GRID_STEPS_PER_LANE = 8 };

typedef struct {
    int16_t row;    /* ahead of car 0 */
    int16_t across; /* to the right, in steps */
} grid_slot_t;

/* Where a car starts. Players who start level stand four abreast, with the rest a row behind. */
grid_slot_t grid_slot(const event_t *event, int32_t car, bool players_start_level);

#endif
