/* Stunt track files: see chicane-tiles(5). */
#ifndef FORMATS_TILES_STUNT_FILE_H
#define FORMATS_TILES_STUNT_FILE_H

#include "formats/tiles/tile_grid.h"

static inline bool is_stunt_file(value_t root)
{
    return value_at(root, "tiles").node != NULL;
}

/* Reads the models and the tiles, and looks for no route. Free the grid in any case. */
bool stunt_file_read(tile_grid_t *grid, value_t root);

/* Appends the compiled track. The road of an unfinished one may have a dead end. */
bool stunt_file_compile(bytes_t *words, value_t root, bool may_be_unfinished);

#endif
