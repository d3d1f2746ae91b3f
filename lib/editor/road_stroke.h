/* Road that is drawn from cell to cell. It bends, climbs slopes, and crosses, leaves and joins the
 * road that is there. */
#ifndef LIB_EDITOR_ROAD_STROKE_H
#define LIB_EDITOR_ROAD_STROKE_H

#include "lib/editor/tile_edit.h"

/* Carries a list of grid_cell_t on to a cell, the longer way first. Going back shortens it. */
void road_stroke_extend(bytes_t *cells, grid_cell_t cell);

bool road_stroke_lay(tile_edit_t *edit, const bytes_t *cells, uint16_t paving);

#endif
