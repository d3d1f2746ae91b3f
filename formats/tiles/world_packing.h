/* Packs a tile grid into the words of a world. */
#ifndef FORMATS_TILES_WORLD_PACKING_H
#define FORMATS_TILES_WORLD_PACKING_H

#include "formats/tiles/tile_grid.h"

bool tile_grid_pack(bytes_t *words, const tile_grid_t *grid);

#endif
