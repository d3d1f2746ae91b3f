/* The ground of a stunt track, as a height at each corner of each cell. */
#ifndef LIB_EDITOR_RELIEF_H
#define LIB_EDITOR_RELIEF_H

#include "lib/editor/tile_edit.h"

enum { LEVEL_HEIGHT = LEVEL_LENGTH / HEIGHT_UNIT }; /* heights here are in a tile's units */

/* The height of the flat ground in a cell, or of the foot of a slope. */
int32_t relief_height(const tile_edit_t *edit, grid_cell_t cell);

/* How far a tile is above the ground under it. */
int32_t relief_lift(const tile_edit_t *edit, const tile_t *tile);

/* Stands a tile so far above the ground. A straight takes the slope that it is laid along. */
bool relief_seat(const tile_edit_t *edit, tile_t *tile, int32_t lift);

/* Raises (1) or lowers (-1) some cells by a level, with slopes all round them. What stands there
 * goes with the ground; scenery that would be on a slope is cleared. */
bool relief_reshape(tile_edit_t *edit, cell_box_t box, int32_t direction);

#endif
