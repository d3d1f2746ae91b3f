/* Makes a plan's roads hold every car that is shown. */
#ifndef LIB_STAGING_ROAD_FITTING_H
#define LIB_STAGING_ROAD_FITTING_H

#include "lib/staging/driven_path.h"
#include "lib/staging/road_plan.h"

/* The part of a path that is shown. */
typedef struct {
    const driven_path_t *path;
    size_t first, last;
} path_span_t;

/* Half the width that suits a route of this length: a kart track is narrow. */
double road_half_width_m(double length_m, bool is_loop);

/* Moves the route's edges, so that its line clips the apexes and the spans keep on it. Where they
 * stray too far for that, it adds side roads, until it has `most_stations`. */
void road_plan_fit(road_plan_t *plan, const path_span_t spans[], size_t count,
                   size_t most_stations);

#endif
