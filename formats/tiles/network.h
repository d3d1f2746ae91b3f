/* The lanes that can be reached from the start of a stunt track, and which leads to which. */
#ifndef FORMATS_TILES_NETWORK_H
#define FORMATS_TILES_NETWORK_H

#include "formats/tiles/site.h"

enum {
    MAX_LINKS = 8192,
    MAX_BRANCHES = MAX_CELL_TILES * MAX_LANES * 2, /* every end of every lane in a cell */
    NO_LINK = -1,
};

/* A passage, or the part of it from one of its points to another. Points count in the order that
 * they are driven. The start is the first link. */
typedef struct {
    passage_t passage;
    int32_t first_point, last_point;
    int32_t reached_from;
    bool jumps;
    size_t next_count;
    int16_t next[MAX_BRANCHES];
} link_t;

typedef struct {
    link_t links[MAX_LINKS];
    int32_t count;
    int32_t goal;     /* the start, on a circuit; NO_LINK if it cannot be reached */
    int32_t dead_end; /* the last that was found, or the link that was refused */
    bool is_refused;
} network_t;

/* Adds a link for a passage, from a point to its end. Nothing leads to it yet. */
bool network_add(network_t *network, const site_t *site, passage_t passage, int32_t first_point,
                 int32_t reached_from);

/* Makes one link lead to another, if it does not yet. */
void link_connect(link_t *link, int32_t next);

bool link_leads_to(const link_t *link, int32_t next);

#endif
