/* The slopes that one of LayOut's height patterns gives the road, as CannonBall drives it. */
#ifndef FORMATS_CANNONBALL_HEIGHT_PATTERN_H
#define FORMATS_CANNONBALL_HEIGHT_PATTERN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CANNONBALL_POSITIONS = 1948, /* in a stage */
    MAX_PATTERN_ENTRIES = 256,
};

/* These are the file's numbers. */
typedef enum {
    HEIGHT_SLOPE_CHANGES, /* each entry is added to the slope */
    HEIGHT_HELD_SLOPE,    /* takes on a slope, holds it and levels out */
    HEIGHT_HELD_HORIZON,  /* moves the horizon, holds it and moves it back; the road stays flat */
    HEIGHT_CHANGES_THEN_HELD_SLOPE,
    HEIGHT_NEW_HORIZON, /* moves the horizon for good, and has no entries */
    HEIGHT_TYPE_COUNT,
} height_type_t;

typedef struct {
    height_type_t type;
    int32_t step;                           /* an entry's length is in proportion to it */
    int32_t down_multiplier, up_multiplier; /* of the step, in HEIGHT_SLOPE_CHANGES */
    int32_t delay;                          /* of a hold */
    int32_t entries[MAX_PATTERN_ENTRIES];
    size_t count;
} height_pattern_t;

/* The slope at each position, as a rise over a distance. It is cut off at a stage's length. */
typedef struct {
    double slopes[CANNONBALL_POSITIONS];
    int32_t length;
} height_profile_t;

/* Returns false if an entry has a step or a multiplier of 0, which the game would divide by. */
bool height_profile_make(height_profile_t *profile, const height_pattern_t *pattern);

#endif
