/* The line that a lap drove, as evenly spaced points. */
#ifndef LIB_OUTING_LAP_PATH_H
#define LIB_OUTING_LAP_PATH_H

#include "lib/outing/outing.h"

typedef struct {
    planar_t *points; /* from the lap's start to its end */
    double *times_s;  /* at which it was at each */
    size_t count;
    double length_m;
} lap_path_t;

/* Of a lap that has positions, with at least two points. */
lap_path_t lap_path_make(const lap_t *lap, size_t count);
void lap_path_free(lap_path_t *path);

static inline double lap_path_step_m(const lap_path_t *path)
{
    return path->length_m / (double)(path->count - 1);
}

/* Where it is nearest to a place, between two of its points, as an index with a fraction. */
double lap_path_nearest(const lap_path_t *path, planar_t place, size_t first, size_t last);

#endif
