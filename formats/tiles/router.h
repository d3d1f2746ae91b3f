/* Finds the route through a site's tiles, by the rules of Stunts. */
#ifndef FORMATS_TILES_ROUTER_H
#define FORMATS_TILES_ROUTER_H

#include "formats/tiles/site.h"

enum { MAX_LINKS = 8192, NO_LINK = -1 };

/* A passage that can be reached from the start, which is the first. */
typedef struct {
    passage_t passage;
    int32_t next[2];
    int32_t reached_from;
    bool jumps;
} link_t;

typedef struct {
    link_t links[MAX_LINKS];
    int32_t count;
    int32_t goal;     /* the start, on a circuit; NO_LINK if it cannot be reached */
    int32_t dead_end; /* the last that was found, or the link that was refused */
    bool is_refused;
} network_t;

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
