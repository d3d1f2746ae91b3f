/* Packs a tile grid into the words of a world. */
#ifndef FORMATS_TILES_WORLD_PACKING_H
#define FORMATS_TILES_WORLD_PACKING_H

#include "formats/tiles/tile_grid.h"

#define WORLD_BYTES(type, name) bytes_t name;

/* Zero it to begin. */
typedef struct {
    WORLD_LISTS(WORLD_BYTES)
} world_lists_t;

/* Its faces and its props, but not its lanes. */
void world_lists_add_model(world_lists_t *lists, const parsed_model_t *model);

/* Counts the lists into the header, and releases them. Returns the name of one that is too long, or
 * NULL. */
const char *world_lists_pack(bytes_t *words, world_header_t header, world_lists_t *lists);

bool tile_grid_pack(bytes_t *words, const tile_grid_t *grid);

#endif
