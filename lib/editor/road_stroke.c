#include "lib/editor/road_stroke.h"

#include "formats/io/user_text.h"
#include "lib/editor/placement.h"
#include "lib/editor/relief.h"

/* Sides of a cell, and headings, are quarter turns clockwise from north. */
enum { SIDES = 4, NO_SIDE = -1 };

static int32_t opposite(int32_t side)
{
    return side != NO_SIDE ? (side + 2) % SIDES : NO_SIDE;
}

static void step_to(bytes_t *cells, grid_cell_t cell)
{
    const size_t count = COUNT_IN(*cells, grid_cell_t);
    if (count >= 2 && cells_are_same(ITEMS_IN(*cells, grid_cell_t)[count - 2], cell))
        cells->size -= sizeof cell;
    else
        bytes_add(cells, &cell, sizeof cell);
}

void road_stroke_extend(bytes_t *cells, grid_cell_t cell)
{
    if (cells->size == 0)
        bytes_add(cells, &cell, sizeof cell);
    grid_cell_t at = ITEMS_IN(*cells, grid_cell_t)[COUNT_IN(*cells, grid_cell_t) - 1];
    bool goes_across = abs32(cell.x - at.x) > abs32(cell.z - at.z);
    while (!cells_are_same(at, cell)) {
        goes_across = goes_across ? at.x != cell.x : at.z == cell.z;
        at.x += goes_across ? side_of(cell.x - at.x) : 0;
        at.z += goes_across ? 0 : side_of(cell.z - at.z);
        step_to(cells, at);
    }
}

static int32_t side_toward(grid_cell_t from, grid_cell_t to)
{
    int32_t side = 0;
    while (side < SIDES - 1 && !cells_are_same(cell_beside(from, side), to))
        side++;
    return side;
}

/* The side of a cell that a lane ends at, at any height. */
static int32_t side_at(grid_cell_t cell, vector_t at)
{
    for (int32_t side = 0; side < SIDES; side++) {
        const vector_t middle =
            vector_add(cell_middle(cell), vector_turned((vector_t){0, 0, -CELL_LENGTH / 2}, side));
        if (vector_is_within(vector_sub(middle, (vector_t){at.x, 0, at.z}), METRE))
            return side;
    }
    return NO_SIDE;
}

/* The sides by which a lane enters and leaves a cell, the way that it is driven. */
typedef struct {
    int32_t entry, exit;
} passage_t;

static passage_t passage_of(const tile_edit_t *edit, size_t index, size_t lane, grid_cell_t cell)
{
    const stunt_layout_t *layout = edit->layout;
    const tile_t *tile = &tile_edit_at(edit, index)->tile;
    const parsed_model_t *model = tile_edit_model(edit, tile);
    const lane_ref_t ref = tile_edit_touches(edit, index)
                               ? (lane_ref_t){.lane = lane}
                               : layout->road[stunt_layout_piece(layout, index, lane)].lane_ref;
    return (passage_t){side_at(cell, parsed_model_lane_end(model, tile, ref, false).at),
                       side_at(cell, parsed_model_lane_end(model, tile, ref, true).at)};
}

static bool has_side(passage_t passage, int32_t side)
{
    return side == NO_SIDE || passage.entry == side || passage.exit == side;
}

/* Whether a cell has a lane between two sides. Either may be NO_SIDE, for any. */
static bool has_passage(const tile_edit_t *edit, grid_cell_t cell, passage_t wanted)
{
    for (size_t i = 0; tile_edit_find(edit, cell_box_of(cell), &i); i++) {
        const parsed_model_t *model = tile_edit_model(edit, &tile_edit_at(edit, i)->tile);
        for (size_t lane = 0; lane < model->lane_count; lane++) {
            const passage_t passage = passage_of(edit, i, lane, cell);
            if (has_side(passage, wanted.entry) && has_side(passage, wanted.exit))
                return true;
        }
    }
    return false;
}

static bool is_met(const tile_edit_t *edit, grid_cell_t cell, int32_t side)
{
    return has_passage(edit, cell_beside(cell, side), (passage_t){opposite(side), NO_SIDE});
}

static bool find_plain_road(size_t *index, const tile_edit_t *edit, grid_cell_t cell)
{
    static const char *const names[] = {"straight", "left", "right", NULL};
    for (*index = 0; tile_edit_find(edit, cell_box_of(cell), index); ++*index) {
        const parsed_model_t *model = tile_edit_model(edit, &tile_edit_at(edit, *index)->tile);
        if (model->lane_count != 0 && text_find_name(names, model->name) >= 0)
            return true;
    }
    return false;
}

/* At an end of a stroke only one side is known. The other is that of a road which leads here, or of
 * one that it leaves or joins, the way that cars go. The last piece of a road is bent, and so
 * `slot` becomes that piece. */
static int32_t find_other_side(const tile_edit_t *edit, grid_cell_t cell, int32_t known,
                               bool is_first, size_t *slot)
{
    size_t index = 0;
    if (find_plain_road(&index, edit, cell)) {
        const passage_t old = passage_of(edit, index, 0, cell);
        const bool has_entry = is_met(edit, cell, old.entry);
        const bool has_exit = is_met(edit, cell, old.exit);
        if (has_entry && has_exit)
            return is_first ? old.entry : old.exit;
        *slot = index;
        if (has_entry || has_exit)
            return has_entry ? old.entry : old.exit;
    }
    const int32_t straight_on = opposite(known != NO_SIDE ? known : 0);
    for (int32_t i = 0; i < SIDES; i++) {
        const int32_t side = (straight_on + i) % SIDES;
        if (side != known && is_met(edit, cell, side))
            return side;
    }
    return straight_on;
}

static bool lay_cell(tile_edit_t *edit, grid_cell_t cell, passage_t passage, uint16_t paving)
{
    static const char *const bends[SIDES] = {"straight", "right", "straight", "left"};
    size_t slot = NEW_TILE;
    if (has_passage(edit, cell, passage))
        return true;
    if (passage.entry == NO_SIDE)
        passage.entry = find_other_side(edit, cell, passage.exit, true, &slot);
    if (passage.exit == NO_SIDE)
        passage.exit = find_other_side(edit, cell, passage.entry, false, &slot);
    tile_t tile = {.turns = (uint16_t)opposite(passage.entry), .paving = paving};
    if (!tile_edit_move_to(edit, &tile, cell) ||
        !stunt_layout_load(edit->layout, &tile, bends[(passage.exit - tile.turns + SIDES) % SIDES],
                           0, edit->fault) ||
        !relief_seat(edit, &tile, 0))
        return false;
    if (slot == NEW_TILE)
        return placement_put(edit, tile, KEEPS_OTHERS);
    tile_edit_set(edit, slot, tile);
    return true;
}

bool road_stroke_lay(tile_edit_t *edit, const bytes_t *cells, uint16_t paving)
{
    const grid_cell_t *path = ITEMS_IN(*cells, grid_cell_t);
    const size_t count = COUNT_IN(*cells, grid_cell_t);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = lay_cell(edit, path[i],
                      (passage_t){i > 0 ? side_toward(path[i], path[i - 1]) : NO_SIDE,
                                  i + 1 < count ? side_toward(path[i], path[i + 1]) : NO_SIDE},
                      paving);
    return ok && (tile_edit_has_changes(edit) || FAIL(edit->fault, "there is road here already"));
}
