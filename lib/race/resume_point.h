/* What it takes to go on with a replay's race from one of its ticks. */
#ifndef LIB_RACE_RESUME_POINT_H
#define LIB_RACE_RESUME_POINT_H

#include "formats/replay/replay.h"
#include "lib/race/history.h"

/* The race is run again from a keyframe at least this far back, for the AI to watch. */
enum { RESUME_RUN_UP_TICKS = SECONDS(30) };

/* Zero it for a race that is not resumed. */
typedef struct {
    ticks_t tick;
    bytes_t tape;               /* the inputs from tick 0 */
    checkpoint_t run_up;        /* at that keyframe */
    keyframe_index_t keyframes; /* not open unless the replay's own frames can be copied */
    bool is_lean;               /* as those are */
} resume_point_t;

/* Reads a replay that is open at tick 0, as far as a tick; or to its end, if that is negative. */
bool resume_point_read(resume_point_t *point, replay_t *replay, int64_t tick, fault_t *fault);

void resume_point_free(resume_point_t *point);

#endif
