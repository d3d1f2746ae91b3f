/* Collision tests between a new tile and those in a grid. */
#ifndef LIB_EDITOR_CLEARANCE_H
#define LIB_EDITOR_CLEARANCE_H

#include "formats/tiles/tile_grid.h"

/* The height of the flat ground in a cell, or of the foot of a slope. */
uint16_t clearance_ground_height(const tile_grid_t *grid, int32_t x, int32_t z);

/* It would stand on the ground, and touch nothing. A road may displace scenery, and one that
 * `climbs_slope` needs a slope that faces its own way. */
bool clearance_fits_tile(const tile_grid_t *grid, const tile_t *tile, bool climbs_slope);

/* Whether one of the grid's tiles is scenery in a new one's way. */
bool clearance_displaces(const tile_grid_t *grid, const tile_t *tile, size_t other);

/* Whether a car can fly through a point's cell at that height. */
bool clearance_allows_jump(const tile_grid_t *grid, vector_t at);

#endif
