/* Writes an edit into a track's `tiles`, changing as few of its entries as it can. */
#ifndef LIB_EDITOR_TILE_ENTRIES_H
#define LIB_EDITOR_TILE_ENTRIES_H

#include "lib/editor/tile_edit.h"

/* The tree must hold the layout's track. Returns how many cells the grid has gained to the west and
 * the north, by which every tile's cell is then greater. */
grid_cell_t tile_entries_write(const tile_edit_t *edit, json_t *tree);

#endif
