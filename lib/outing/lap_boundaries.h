/* The moments at which one lap gives way to the next, from what a log says of them. */
#ifndef LIB_OUTING_LAP_BOUNDARIES_H
#define LIB_OUTING_LAP_BOUNDARIES_H

#include "lib/outing/log_traces.h"

enum { NO_LAP_NUMBER = INT32_MIN };

typedef enum {
    BOUNDARY_LINE,
    BOUNDARY_START,  /* of a race */
    BOUNDARY_FINISH, /* a line, after which nothing counts */
    BOUNDARY_STOP,   /* the same, short of the line */
    BOUNDARY_BREAK,  /* the record goes on from somewhere else */
} boundary_kind_t;

typedef struct {
    double time_s;
    double reported_s; /* the source's time for the lap that ends here, or NaN */
    boundary_kind_t kind;
    int32_t number; /* the source's, for the lap that begins; or NO_LAP_NUMBER */
} boundary_t;

/* In order of time. Zero it to begin. */
typedef struct {
    boundary_t *items;
    size_t count, capacity;
} boundaries_t;

/* Passes over one that is no later than the last. */
void boundaries_add(boundaries_t *boundaries, boundary_kind_t kind, double time_s);

/* From the log's marks, or else from its channels of lap number, time and distance. */
void boundaries_from_log(boundaries_t *boundaries, const outing_t *outing,
                         const counters_t *counters);

#endif
