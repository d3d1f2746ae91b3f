/* What differs between kinds of world. Each kind has four tables, so that a program links only
 * the layers that it uses: its simulation and its geometry (here), its scene builder
 * (scene/builder.h) and its computer driver (drivers/ai.h). */
#ifndef ENGINE_STATE_SIMULATION_H
#define ENGINE_STATE_SIMULATION_H

#include "engine/state/state.h"

/* The address of road_TABLE or stunt_TABLE, by a SIMULATION_ constant. A new kind of world is added
 * here. Without stunts this is a constant, so their code is not linked. */
#define SIMULATION_PICK(id, table) \
    (HAS_STUNTS && (id) == SIMULATION_STUNT ? &stunt_##table : &road_##table)

/* The simulation that races on a track. */
static inline int32_t track_simulation(const track_t *track)
{
    return track_is_stunt(track) ? SIMULATION_STUNT : SIMULATION_ROAD;
}

/* What can be said of a car's driving in any kind of world. */
typedef struct {
    speed_t speed;
    length_t offset; /* right of the middle of the road */
    ratio_t lock, slide, dust;
    ticks_t bump_tick;
    bool is_thrown, is_reversing;
    bool can_skid; /* under braking: it is on its wheels, and not in reverse */
} motion_t;

typedef struct {
    int32_t newest_physics;
    int32_t solo_physics; /* the oldest version in which one player's race is as in the newest */
    int32_t default_trial_laps;
    bool has_stages, has_traffic;
    /* The state's own groups, for each car and for each traffic slot. */
    const field_group_t *car_groups, *traffic_groups;
    size_t car_group_count, traffic_group_count;

    /* Returns what is not allowed in an event whose fields are in range, or NULL. May be NULL. */
    const char *(*check_event)(const setup_t *setup);
    void (*resolve_rules)(setup_t *setup);
    /* For a state whose fields are each in range. */
    bool (*state_is_sound)(const state_t *state, const setup_t *setup);
    void (*start)(state_t *state, const setup_t *setup);
    /* One tick on the cars' stored controls; `pressed` has the buttons that each just pushed. */
    void (*step)(state_t *state, const setup_t *setup, const number_t pressed[]);

    /* See the functions of these names in race/race.h. */
    length_t (*lap_distance)(const state_t *state, const setup_t *setup, int32_t car);
    int32_t (*lap_stage)(const state_t *state, int32_t car);
    length_t (*lap_length)(const setup_t *setup, int32_t stage);
    motion_t (*motion)(const state_t *state, int32_t car);
} simulation_t;

enum { QUATERNION_ONE = 1 << 28 };

/* A car's place in the world: right-handed, with Y up and its nose along its own -Z. */
typedef struct {
    int64_t position[3]; /* in length units; laps never return, so a long race outruns 32 bits */
    int32_t rotation[4]; /* x, y, z, w: a unit quaternion that never flips sign */
} car_pose_t;

/* How far along a track's centre line a caller has come. Zero it to begin, and to go back. */
typedef struct {
    body_t mark; /* at the start of a segment */
    int32_t legs, forks, segments;
    int32_t segments_before_lap;
    int64_t position[3];
    int64_t heading;     /* in 1/CURVATURE_ONE radian, to the right */
    int32_t piece, step; /* on a stunt route */
} track_cursor_t;

/* Positions in space. These take 64-bit arithmetic, for which a console has no room. */
typedef struct {
    car_pose_t (*car_pose)(track_cursor_t *cursor, const setup_t *setup, const state_t *state,
                           int32_t car);
    /* Where a car is heard from another. NULL with traffic, where all are heard along the road. */
    gap_t (*car_gap)(const state_t *state, int32_t listener, int32_t car);
    /* The centre line at a distance into a lap, on the way that car 0 of `state` took. Every lap of
     * a trial is in the same place. A cursor serves one lap. */
    void (*centre_line)(int64_t position[3], track_cursor_t *cursor, const setup_t *setup,
                        const state_t *state, int32_t lap, length_t distance);
    /* The whole SEGMENT_LENGTHs in a stage, and the curvature of one, seen from above. */
    int32_t (*segment_count)(const track_t *track, int32_t stage);
    int32_t (*curvature)(track_cursor_t *cursor, const track_t *track, int32_t stage,
                         int32_t segment);
} geometry_t;

#endif
