/* A change to a stunt track's tiles while it is worked out. It leaves the layout's as they are. */
#ifndef LIB_EDITOR_TILE_EDIT_H
#define LIB_EDITOR_TILE_EDIT_H

#include "formats/yaml/editable_tree.h"
#include "lib/editor/stunt_layout.h"

#define NEW_TILE SIZE_MAX

typedef struct {
    tile_t tile;
    route_hint_t hint;
    bool is_removed;
} edited_tile_t;

typedef struct {
    stunt_layout_t *layout;
    bytes_t tiles;  /* of edited_tile_t: the layout's own, and then new ones */
    fault_t *fault; /* why it cannot be made */
} tile_edit_t;

tile_edit_t tile_edit_open(stunt_layout_t *layout, fault_t *fault);
void tile_edit_close(tile_edit_t *edit);

static inline size_t tile_edit_count(const tile_edit_t *edit)
{
    return COUNT_IN(edit->tiles, edited_tile_t);
}

static inline edited_tile_t *tile_edit_at(const tile_edit_t *edit, size_t index)
{
    return &ITEMS_IN(edit->tiles, edited_tile_t)[index];
}

static inline const parsed_model_t *tile_edit_model(const tile_edit_t *edit, const tile_t *tile)
{
    return &edit->layout->grid.library.models[tile->model];
}

/* Whether a tile's model has this name. */
bool tile_edit_is(const tile_edit_t *edit, const tile_t *tile, const char *name);

/* Whether a tile has a cell in a box; one that is omitted does not count. */
bool tile_edit_covers(const tile_edit_t *edit, const tile_t *tile, cell_box_t box);

/* Moves `index` on, if need be, to a tile that has a cell in a box. False if there is no more. */
bool tile_edit_find(const tile_edit_t *edit, cell_box_t box, size_t *index);

/* Puts a tile in another's place in the list, with that one's hint; or with NEW_TILE adds it. */
void tile_edit_set(tile_edit_t *edit, size_t index, tile_t tile);

/* Whether a tile is new, removed or changed; and whether any is. */
bool tile_edit_touches(const tile_edit_t *edit, size_t index);
bool tile_edit_has_changes(const tile_edit_t *edit);

/* These record why the edit cannot be made, and return false. */
bool tile_edit_refuse(const tile_edit_t *edit, const tile_t *tile, const char *reason);
bool tile_edit_move_to(const tile_edit_t *edit, tile_t *tile, grid_cell_t cell);

static inline bool route_hints_are_same(route_hint_t a, route_hint_t b)
{
    return a.is_off_route == b.is_off_route && a.jump_cells == b.jump_cells;
}

bool tiles_are_same(const tile_t *a, const tile_t *b);

#endif
