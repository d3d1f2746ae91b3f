/* The ground, the water and the scenery of an Ultimate Stunts track, as our models. */
#ifndef FORMATS_ULTIMATE_STUNTS_LAND_H
#define FORMATS_ULTIMATE_STUNTS_LAND_H

#include "formats/ultimate_stunts/roads.h"

/* A rectangle of cells with one model. */
typedef struct {
    const char *model;
    map_cell_t first, last;
    int32_t facing, level;
} land_patch_t;

/* Each fills an empty list with patches. The roads keep their way clear. */
void land_add_ground(bytes_t *patches, const road_set_t *roads);
void land_add_scenery(bytes_t *patches, const road_set_t *roads);

/* How high a tile's ground is at the middle of one side. */
int32_t land_side_quarters(land_kind_t land, const ultimate_tile_t *tile, int32_t side);

#endif
