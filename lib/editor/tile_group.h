/* Tiles that are selected or copied. A group names their models, so it outlasts a layout. */
#ifndef LIB_EDITOR_TILE_GROUP_H
#define LIB_EDITOR_TILE_GROUP_H

#include "lib/editor/tile_edit.h"

typedef struct {
    char model[MAX_TILE_NAME_BYTES + 1];
    cell_set_t omitted;
    cell_box_t box;
    int32_t height, lift; /* above the plain, and above the ground under it */
    uint16_t turns, paving;
    route_hint_t hint;
} grouped_tile_t;

typedef struct {
    bytes_t tiles; /* of grouped_tile_t */
    bool has_ground;
} tile_group_t;

static inline size_t tile_group_count(const tile_group_t *group)
{
    return COUNT_IN(group->tiles, grouped_tile_t);
}

static inline grouped_tile_t *tile_group_at(const tile_group_t *group, size_t index)
{
    return &ITEMS_IN(group->tiles, grouped_tile_t)[index];
}

void tile_group_clear(tile_group_t *group);
void tile_group_copy(tile_group_t *to, const tile_group_t *from);

/* Adds all that a box holds; or of one cell, the topmost tile. */
void tile_group_gather(tile_group_t *group, const tile_edit_t *edit, cell_box_t box);

bool tile_group_covers(const tile_group_t *group, grid_cell_t cell);

/* The group must have a tile. */
cell_box_t tile_group_bounds(const tile_group_t *group);

/* These change the group alone. A turn is clockwise, and keeps the north-west corner. */
void tile_group_shift(tile_group_t *group, grid_cell_t cells);
void tile_group_turn(tile_group_t *group);
void tile_group_lift(tile_group_t *group, int32_t height);

/* Removes its tiles from the track, but for the start. */
bool tile_group_remove(const tile_group_t *group, tile_edit_t *edit);

/* Puts a group in the track: in place of the tiles of `from`, which it is a changed copy of; or if
 * that is NULL, as new ones. The group becomes the tiles as they then stand. */
bool tile_group_put(tile_group_t *group, const tile_group_t *from, tile_edit_t *edit);

#endif
