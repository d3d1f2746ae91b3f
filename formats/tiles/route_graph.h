/* The lanes that can be reached from the start of a stunt track, and which leads to which. */
#ifndef FORMATS_TILES_ROUTE_GRAPH_H
#define FORMATS_TILES_ROUTE_GRAPH_H

#include "formats/tiles/tile_grid.h"

enum {
    MAX_ROUTE_LINKS = 8192,
    MAX_BRANCHES = MAX_CELL_TILES * MAX_LANES * 2, /* every end of every lane in a cell */
    NO_LINK = -1,
};

/* A directed lane, or the part of it from one of its points to another. Points count in the order
 * that they are driven. The start is the first link. */
typedef struct {
    lane_ref_t lane_ref;
    int32_t first_point, last_point;
    int32_t reached_from;
    bool jumps;
    size_t next_count;
    int16_t next[MAX_BRANCHES];
} route_link_t;

typedef struct {
    route_link_t links[MAX_ROUTE_LINKS];
    int32_t count;
    int32_t goal;     /* the start, on a circuit; NO_LINK if it cannot be reached */
    int32_t dead_end; /* the last that was found, or the link that was refused */
    bool is_refused;
} route_graph_t;

/* Adds a link for a directed lane, from a point to its end. Nothing leads to it yet. */
bool route_graph_add(route_graph_t *graph, const tile_grid_t *grid, lane_ref_t ref,
                     int32_t first_point, int32_t reached_from);

/* Makes one link lead to another, if it does not yet. */
void route_link_connect(route_link_t *link, int32_t next);

bool route_link_leads_to(const route_link_t *link, int32_t next);

/* Whether the step from a point of a directed lane to the next is in a cell that its tile has. */
bool step_has_road(const tile_grid_t *grid, lane_ref_t ref, int32_t point);

/* How much of a link has neither its own road nor level, dry and clear ground to drive on. */
length_t missing_road_length(const tile_grid_t *grid, const route_link_t *link);

#endif
