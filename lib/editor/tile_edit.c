#include "lib/editor/tile_edit.h"

#include "formats/io/user_text.h"

tile_edit_t tile_edit_open(stunt_layout_t *layout, fault_t *fault)
{
    tile_edit_t edit = {layout, .fault = fault};
    for (size_t i = 0; i < stunt_layout_tile_count(layout); i++) {
        tile_edit_set(&edit, NEW_TILE, *tile_grid_tile(&layout->grid, i));
        tile_edit_at(&edit, i)->hint = tile_grid_hint(&layout->grid, i);
    }
    return edit;
}

void tile_edit_close(tile_edit_t *edit)
{
    bytes_free(&edit->tiles);
}

bool tile_edit_is(const tile_edit_t *edit, const tile_t *tile, const char *name)
{
    return text_names_match(tile_edit_model(edit, tile)->name, name);
}

bool tile_edit_covers(const tile_edit_t *edit, const tile_t *tile, cell_box_t box)
{
    if (tile->x > box.east || tile->z > box.south || tile->x + MAX_MODEL_CELLS <= box.west ||
        tile->z + MAX_MODEL_CELLS <= box.north)
        return false;
    const parsed_model_t *model = tile_edit_model(edit, tile);
    const cell_box_t common = cell_box_common(stunt_layout_tile_box(edit->layout, tile), box);
    for (int32_t i = 0; i < cell_box_count(common); i++) {
        const grid_cell_t cell = cell_box_cell(common, i);
        if (!cell_set_has(model->omitted,
                          parsed_model_cell(model, tile, cell.x - tile->x, cell.z - tile->z)))
            return true;
    }
    return false;
}

bool tile_edit_find(const tile_edit_t *edit, cell_box_t box, size_t *index)
{
    for (; *index < tile_edit_count(edit); ++*index) {
        const edited_tile_t *each = tile_edit_at(edit, *index);
        if (!each->is_removed && tile_edit_covers(edit, &each->tile, box))
            return true;
    }
    return false;
}

void tile_edit_set(tile_edit_t *edit, size_t index, tile_t tile)
{
    if (index == NEW_TILE)
        bytes_add(&edit->tiles, &(edited_tile_t){.tile = tile}, sizeof(edited_tile_t));
    else
        *tile_edit_at(edit, index) = (edited_tile_t){tile, .hint = tile_edit_at(edit, index)->hint};
}

bool tiles_are_same(const tile_t *a, const tile_t *b)
{
    return a->model == b->model && a->x == b->x && a->z == b->z && a->height == b->height &&
           a->turns == b->turns && a->paving == b->paving;
}

bool tile_edit_touches(const tile_edit_t *edit, size_t index)
{
    const edited_tile_t *edited = tile_edit_at(edit, index);
    if (index >= stunt_layout_tile_count(edit->layout))
        return !edited->is_removed;
    return edited->is_removed ||
           !route_hints_are_same(edited->hint, tile_grid_hint(&edit->layout->grid, index)) ||
           !tiles_are_same(&edited->tile, tile_grid_tile(&edit->layout->grid, index));
}

bool tile_edit_has_changes(const tile_edit_t *edit)
{
    bool has = false;
    for (size_t i = 0; i < tile_edit_count(edit) && !has; i++)
        has = tile_edit_touches(edit, i);
    return has;
}

bool tile_edit_refuse(const tile_edit_t *edit, const tile_t *tile, const char *reason)
{
    return FAIL(edit->fault, "the '%s' at %d,%d %s", tile_edit_model(edit, tile)->name,
                tile->x - LAYOUT_SHIFT_CELLS, tile->z - LAYOUT_SHIFT_CELLS, reason);
}

bool tile_edit_move_to(const tile_edit_t *edit, tile_t *tile, grid_cell_t cell)
{
    if (min32(cell.x, cell.z) < 0)
        return FAIL(edit->fault, "that is more than %d cells past the fence", LAYOUT_SHIFT_CELLS);
    if (max32(cell.x, cell.z) >= LAYOUT_CELLS)
        return FAIL(edit->fault, "that is past the limit of %d cells a side", MAX_GRID_CELLS);
    tile->x = (uint16_t)cell.x;
    tile->z = (uint16_t)cell.z;
    return true;
}
