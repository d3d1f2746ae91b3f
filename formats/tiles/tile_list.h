/* Writes tiles as the list in a stunt track file: a road as the pieces that follow on, where it can
 * be, and land and scenery as rectangles. */
#ifndef FORMATS_TILES_TILE_LIST_H
#define FORMATS_TILES_TILE_LIST_H

#include "formats/content/outline.h"
#include "formats/tiles/site.h"

json_t *tile_list_outline(const library_t *library, const tile_t tiles[], size_t count);

#endif
