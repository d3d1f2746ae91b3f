/* Reads the channels that have roles out of a log. */
#ifndef LIB_OUTING_LOG_TRACES_H
#define LIB_OUTING_LOG_TRACES_H

#include "lib/outing/outing.h"

enum { MAX_OUTING_SAMPLES = 50000000, MAX_OUTING_HOURS = 500 };

/* A channel took a new value, after a sample that still had the old. */
typedef struct {
    double before_s, time_s;
    double value;
} counter_step_t;

/* A channel about laps, as its first value and its changes. */
typedef struct {
    counter_step_t *steps;
    size_t count, capacity;
    double last_sample_s;
} counter_t;

/* Those from ROLE_LAP on are filled in. Zero it to begin. */
typedef struct {
    counter_t of[ROLE_COUNT];
} counters_t;

/* Fills in an outing's samples from its log. Places on the Earth are measured from `zero`, or from
 * the first of them if that is NULL. Free the counters whether or not this succeeds. */
bool log_traces_read(outing_t *outing, counters_t *counters, const geo_point_t *zero,
                     fault_t *fault);
void counters_free(counters_t *counters);

/* The index of the step that holds at a time; or of the first, before that. It must have one. */
size_t counter_step_at(const counter_t *counter, double time_s);

static inline double counter_value_at(const counter_t *counter, double time_s)
{
    return counter->steps[counter_step_at(counter, time_s)].value;
}

#endif
