/* Writes tiles as the list in a stunt track file: a road as the pieces that follow on, where it can
 * be, and land and scenery as rectangles. */
#ifndef FORMATS_TILES_TILE_LIST_WRITER_H
#define FORMATS_TILES_TILE_LIST_WRITER_H

#include "formats/tiles/tile_grid.h"
#include "formats/yaml/editable_tree.h"

json_t *tile_list_tree(const model_library_t *library, const tile_t tiles[], size_t count);

#endif
