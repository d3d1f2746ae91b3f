/* Stunts tracks can be built so that the route, on paper, takes a lane that has no road, while the
 * road that is there goes another way. This adds that way to the route. */
#ifndef FORMATS_TILES_DETOUR_H
#define FORMATS_TILES_DETOUR_H

#include "formats/tiles/network.h"

/* For a network that reaches its goal. It does nothing if some way there has road throughout. */
bool detours_add(network_t *network, const site_t *site);

#endif
