/* What verifying alone does not tell of a replay: whether its times are comparable with others. */
#ifndef LIB_RANKING_FAIRNESS_AUDIT_H
#define LIB_RANKING_FAIRNESS_AUDIT_H

#include "formats/replay/replay.h"

typedef struct {
    /* The first tick of the race at which a rival's input is not this AI's; or NO_TICK. */
    int64_t rival_tick;
    int32_t rival_car;
    /* The first at which a race of an older physics version is not what the newest makes of its
     * inputs, where the two versions share a setup hash; or NO_TICK. */
    int64_t physics_tick;
    /* Of each player's path, so inputs that had no effect do not count. */
    uint64_t drive_hashes[MAX_CARS];
} audit_t;

/* Is shown each state of a replay, so that no other use of it needs a second simulation. */
typedef struct {
    void (*see)(void *context, const state_t *state);
    void *context;
} state_observer_t;

/* Reads a replay from tick 0 to its end. `observer` may be NULL. */
audit_t audit_replay(replay_t *replay, const state_observer_t *observer, fault_t *fault);

/* A race that has been verified to its end. */
typedef struct {
    const setup_t *setup;
    const summary_t *summary;
    audit_t audit;
} audited_race_t;

#endif
