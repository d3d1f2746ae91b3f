/* Finds the route through a grid's tiles, by the rules of Stunts. */
#ifndef FORMATS_TILES_ROUTER_H
#define FORMATS_TILES_ROUTER_H

#include "formats/tiles/route_graph.h"

/* Follows every branch. A jump from level road gets a lip, which is added to the grid. */
bool router_explore(route_graph_t *graph, tile_grid_t *grid);

/* For a track that is still being built. After router_explore has failed, it puts the goal a little
 * past where that stopped, on invisible road. */
bool router_run_out(route_graph_t *graph, tile_grid_t *grid);

/* Whether a lane begins at a lane's exit, but does not fit it. */
bool router_meets_mismatch(const tile_grid_t *grid, const lane_end_t *exit);

/* Finds the first lane that carries on from a lane's exit, after a gap of so many cells. */
bool router_find_match(lane_ref_t *match, const tile_grid_t *grid, const lane_end_t *exit,
                       int32_t gap_cells);

/* Makes the grid's route pieces from the links that lead to the goal. */
bool router_measure(tile_grid_t *grid, const route_graph_t *graph);

#endif
