/* Times to beat on the built-in tracks in the built-in cars. They are no part of a setup. */
#ifndef LIB_RECORDS_MEDALS_H
#define LIB_RECORDS_MEDALS_H

#include "engine/state/setup.h"

typedef enum { MEDAL_GOLD, MEDAL_SILVER, MEDAL_BRONZE, MEDAL_NONE } medal_t;

extern const char *const medal_names[MEDAL_NONE];

/* For the whole race. All are 0 for one that has no medals. */
typedef struct {
    millis_t times[MEDAL_NONE];
} medals_t;

medals_t medals_for(const setup_t *setup);

/* A time of 0 is none, and wins none. */
medal_t medal_won(const medals_t *medals, millis_t time);

#endif
