/* What a lap timer shows at a moment of an outing. */
#ifndef LIB_DASHBOARD_LAP_TIMER_H
#define LIB_DASHBOARD_LAP_TIMER_H

#include "lib/outing/outing.h"

typedef struct {
    const lap_t *lap;       /* under way, or else the first or the last; NULL if there is none */
    const lap_t *reference; /* the rival's best on that course, or NULL */
    millis_t time_ms;       /* NO_TIME on an out lap */
    millis_t last_ms;       /* of the lap before, or NO_TIME */
    bool has_delta;
    millis_t delta_ms;  /* behind the reference */
    double reference_m; /* how far that had come in the same time */
} lap_timer_t;

/* The rival may be the outing itself. */
lap_timer_t lap_timer_read(const outing_t *outing, const outing_t *rival, double time_s);

#endif
