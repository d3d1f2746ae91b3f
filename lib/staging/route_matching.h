/* Keeps a car on the circuit where its fixes are too poor to say where on it the car was. */
#ifndef LIB_STAGING_ROUTE_MATCHING_H
#define LIB_STAGING_ROUTE_MATCHING_H

#include "lib/staging/driven_path.h"
#include "lib/staging/road_plan.h"

/* A phone's fixes can be tens of metres out. If those of a placed path often miss a route that is a
 * loop between these times, this moves the path onto the route: there, and for as long before and
 * after as it is near. */
void driven_path_match_route(driven_path_t *path, const road_plan_t *plan, const outing_t *outing,
                             double from_s, double to_s);

#endif
