/* One try: a follower drives on from a snapshot, and is judged by how it stands to the guide. */
#ifndef LIB_SEARCH_ATTEMPT_H
#define LIB_SEARCH_ATTEMPT_H

#include "lib/search/follower.h"

/* A drive under way. */
typedef struct {
    follower_t follower;
    /* Until a tweak begins, it repeats the guide's drive input for input, crashes and all. */
    bool is_repeating;
    search_run_t run;
} attempt_t;

/* What all the tries of a sweep share. */
typedef struct {
    const search_source_t *source;
    guide_t guide;
    search_drive_t drive; /* that the guide was made from */
    millis_t time;        /* of that drive */
    bool allows_penalties, allows_resets;
} attempt_rules_t;

/* A try ends at the goal, or at the first of these once the car is on its way along the guide. */
typedef struct {
    int32_t point;
    ticks_t tick;
    ticks_t most_loss; /* against the guide; past this it is dropped */
} attempt_limits_t;

typedef enum { ATTEMPT_FAILED, ATTEMPT_UNDER_WAY, ATTEMPT_AT_GOAL } attempt_end_t;

typedef struct {
    attempt_end_t end;
    int32_t point;   /* that it got to */
    int64_t loss_us; /* against the guide, with a guess at what its errors will cost */
    ticks_t ticks;   /* simulated */
} attempt_result_t;

void attempt_copy(attempt_t *copy, const attempt_t *attempt, const search_source_t *source);

/* Puts its inputs in `drive`, unless that is NULL. */
attempt_result_t attempt_drive(attempt_t *attempt, const attempt_rules_t *rules,
                               attempt_limits_t limits, search_drive_t *drive);

#endif
