/* Stunts tracks can be built so that the route, by the game's rules, takes a lane that has no road,
 * while the road that is there goes another way. This adds that way to the route. */
#ifndef FORMATS_TILES_DETOUR_H
#define FORMATS_TILES_DETOUR_H

#include "formats/tiles/route_graph.h"

/* For a network that reaches its goal. It does nothing if some way there has road throughout. */
bool detours_add(route_graph_t *graph, const tile_grid_t *grid);

#endif
