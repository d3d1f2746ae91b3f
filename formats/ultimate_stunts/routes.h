/* Makes an Ultimate Stunts track's roads carry its routes. */
#ifndef FORMATS_ULTIMATE_STUNTS_ROUTES_H
#define FORMATS_ULTIMATE_STUNTS_ROUTES_H

#include "formats/ultimate_stunts/roads.h"

/* Marks the pieces that the routes take, the start, the finish and the jumps. Where no piece goes
 * as a route does, it lays one that does. */
bool routes_follow(road_set_t *roads, fault_t *fault);

#endif
