/* A drive as a line and speeds to follow, with a point for each tick that took the car forward. */
#ifndef LIB_SEARCH_GUIDE_H
#define LIB_SEARCH_GUIDE_H

#include "lib/search/search_run.h"

typedef struct {
    int64_t progress; /* grows along the course, but not evenly */
    ticks_t tick;
    millis_t penalty;
    number_t resets;
    input_t input;
    ratio_t turn; /* that the steering asks for: its mean while a follower holds an input */
    speed_t speed;
    speed_t most_speed; /* from which a car can brake to the drive's speed where that next lifts */
    bool is_flying;
    union {
        struct {
            int32_t stage, curvature;
            length_t offset;
            length_t room; /* the greatest offset at which no wheel is off the road */
            speed_t side_speed;
        } road;
        struct {
            vector_t at, along, right;
            bool is_astray;
        } stunt;
    };
} guide_point_t;

/* Zero it to begin. */
typedef struct {
    guide_point_t *points;
    size_t capacity;
    int32_t last; /* the point at the goal */
} guide_t;

/* Runs a drive on to its end, which must be ahead. A crash or a spin is left out, together with the
 * ground that had to be driven again. */
void guide_make(guide_t *guide, search_run_t *run, const search_source_t *source,
                const search_drive_t *drive);

/* The last point that is not past a progress; or else the first. */
int32_t guide_find(const guide_t *guide, int64_t progress);

#endif
