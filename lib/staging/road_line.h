/* The line of a road, traced from a stretch of a car's path. */
#ifndef LIB_STAGING_ROAD_LINE_H
#define LIB_STAGING_ROAD_LINE_H

#include "lib/staging/driven_path.h"

/* Its points are evenly spaced, about as a road's stations are. */
typedef struct {
    dvec3_t *points;
    double *times_s; /* when the car was at each */
    size_t count;    /* 0 if the car went nowhere */
    bool is_loop;
} road_line_t;

/* It leaves out where the car backed up or was put back. If it `may_loop` and the car came round to
 * where it began, its ends are joined. */
road_line_t road_line_trace(const driven_path_t *path, size_t first, size_t last, bool may_loop);

/* A stub of road, for a car that stands still at this time. */
road_line_t road_line_at_rest(const outing_t *outing, double time_s);

/* Carries it straight on, by so many points before and after. */
void road_line_extend(road_line_t *line, size_t before, size_t after);

void road_line_free(road_line_t *line);

#endif
