/* Where a lane runs through cells that its tile omits. */
#ifndef FORMATS_TILES_MISSING_ROAD_H
#define FORMATS_TILES_MISSING_ROAD_H

#include "formats/tiles/route_graph.h"

/* The middle of the step from a point of a directed lane to the next. */
vector_t step_middle(const tile_grid_t *grid, lane_ref_t lane_ref, int32_t point);

/* Whether that is in a cell that the tile has. */
bool step_has_road(const tile_grid_t *grid, lane_ref_t lane_ref, int32_t point);

/* How much of a link has neither its own road nor level, dry and clear ground to drive on. */
length_t missing_road_length(const tile_grid_t *grid, const route_link_t *link);

#endif
