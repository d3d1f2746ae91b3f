/* Finds the route through a site's tiles, by the rules of Stunts. */
#ifndef FORMATS_TILES_ROUTER_H
#define FORMATS_TILES_ROUTER_H

#include "formats/tiles/network.h"

/* Follows every branch. A jump from level road gets a lip, which is added to the site. */
bool router_explore(network_t *network, site_t *site);

/* For a track that is still being built. After router_explore has failed, it puts the goal a little
 * past where that stopped, on unseen road. */
bool router_run_out(network_t *network, site_t *site);

/* Whether a lane begins where a port ends, and will not fit it. */
bool router_meets_misfit(const site_t *site, const port_t *exit);

/* Makes the site's pieces of the links that lead to the goal. */
bool router_measure(site_t *site, const network_t *network);

#endif
