/* The next few hundred metres of a stunt route, at even spacing, along the line to be driven. */
#ifndef ENGINE_DRIVERS_RACING_LINE_H
#define ENGINE_DRIVERS_RACING_LINE_H

#include "engine/stunt/route.h"

enum { RACING_LINE_POINTS = 160, LINE_POINT_METRES = 4, LINE_POINTS_BEHIND = 8 };

typedef struct {
    vector_t at, along, up, right;
    ratio_t bend, dip; /* curvature for each metre: to the right, and upward */
    length_t rooms[2]; /* from the line to the left and to the right */
    length_t headroom;
    surface_kind_t paving;
    bool is_gap;
} line_point_t;

typedef struct {
    line_point_t points[RACING_LINE_POINTS];
} racing_line_t;

/* It starts LINE_POINTS_BEHIND points before the mark, or as near to that as the route goes. */
void racing_line_plan(racing_line_t *line, const world_t *world, route_mark_t mark);

#endif
