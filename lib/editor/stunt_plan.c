#include "lib/editor/stunt_plan.h"

#include "formats/io/memory.h"
#include "lib/editor/clearance.h"
#include "lib/editor/placement.h"
#include "lib/editor/relief.h"
#include "lib/editor/road_stroke.h"
#include "lib/editor/tile_entries.h"

#include <math.h>

stunt_plan_t *stunt_plan_open(const editor_t *editor)
{
    stunt_plan_t *plan = memory_zeroed(1, sizeof *plan);
    plan->palette = piece_palette_open(editor->layout->grid.library.roots[0]);
    plan->piece = max32(piece_palette_find(plan->palette, "straight"), 0);
    plan->cursor = stunt_layout_last_cell(editor->layout, editor->caret.index);
    return plan;
}

void stunt_plan_close(stunt_plan_t *plan)
{
    if (plan == NULL)
        return;
    piece_palette_close(plan->palette);
    tile_group_clear(&plan->selection);
    tile_group_clear(&plan->clipboard);
    bytes_free(&plan->stroke);
    bytes_free(&plan->new_tiles);
    bytes_free(&plan->old_tiles);
    memory_free(plan);
}

static stunt_plan_t *begin(editor_t *editor)
{
    editor->error = (fault_t){0};
    editor->is_stale = editor->plan->is_active = true;
    return editor->plan;
}

static grid_cell_t within_layout(grid_cell_t cell)
{
    return (grid_cell_t){clamp32(cell.x, 0, LAYOUT_CELLS - 1),
                         clamp32(cell.z, 0, LAYOUT_CELLS - 1)};
}

void stunt_plan_follow_growth(editor_t *editor, grid_cell_t growth)
{
    stunt_plan_t *plan = editor->plan;
    plan->cursor =
        within_layout((grid_cell_t){plan->cursor.x + growth.x, plan->cursor.z + growth.z});
    editor->view.middle.x += growth.x * CELL_METRES;
    editor->view.middle.z += growth.z * CELL_METRES;
}

void stunt_plan_follow_caret(editor_t *editor)
{
    editor->plan->cursor = stunt_layout_last_cell(editor->layout, editor->caret.index);
    plan_view_reveal(&editor->view, plan_point_of(cell_middle(editor->plan->cursor)));
}

static int32_t find_piece_ending_near(const stunt_layout_t *layout, const lane_end_t *exit)
{
    int32_t nearest = 0;
    double least = INFINITY;
    for (int32_t piece = 0; piece < layout->road_length; piece++) {
        const lane_end_t own = stunt_layout_exit(layout, piece);
        const vector_t gap = vector_sub(own.at, exit->at);
        /* Two roads that meet head-on end at the same point. */
        const double distance =
            hypot(hypot(gap.x, gap.z), gap.y) - vector_dot(own.heading, exit->heading);
        nearest = distance < least ? piece : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

static edit_version_t *current_version(editor_t *editor)
{
    return &editor->file.versions[editor->file.current];
}

bool stunt_plan_commit(editor_t *editor, const tile_edit_t *edit, lane_end_t exit)
{
    if (!tile_edit_has_changes(edit))
        return false;
    json_t *tree = memory_require(json_deep_copy(editor->tree));
    const grid_cell_t growth = tile_entries_write(edit, tree);
    const bool ok = editor_commit(editor, tree, editor->caret);
    json_decref(tree);
    if (!ok)
        return false;
    exit.at = vector_add(exit.at, (vector_t){growth.x * CELL_LENGTH, 0, growth.z * CELL_LENGTH});
    editor->caret.index = find_piece_ending_near(editor->layout, &exit);
    current_version(editor)->to = editor->caret;
    current_version(editor)->growth = growth;
    stunt_plan_follow_growth(editor, growth);
    return true;
}

static void move_caret_to_cursor(editor_t *editor)
{
    const int32_t piece = stunt_layout_piece_in(editor->layout, editor->plan->cursor);
    editor->caret.index = piece != NO_ROAD_PIECE ? piece : editor->caret.index;
}

/* Makes an edit that has been worked out, if it could be, and closes it. */
static bool conclude(editor_t *editor, tile_edit_t *edit, bool can_be_made)
{
    const bool ok =
        can_be_made &&
        stunt_plan_commit(editor, edit, stunt_layout_exit(editor->layout, editor->caret.index));
    tile_edit_close(edit);
    if (ok) {
        move_caret_to_cursor(editor);
        current_version(editor)->to = editor->caret;
    }
    return ok;
}

void stunt_plan_choose_tool(editor_t *editor, plan_tool_t tool)
{
    stunt_plan_t *plan = begin(editor);
    plan->tool = tool;
    plan->is_pressed = false;
    tile_group_clear(&plan->selection);
}

void stunt_plan_choose_piece(editor_t *editor, int32_t piece)
{
    stunt_plan_choose_tool(editor, PLAN_PIECE);
    editor->plan->piece = piece;
    editor->plan->keeps_turns = false;
}

void stunt_plan_point(editor_t *editor, grid_cell_t cell)
{
    stunt_plan_t *plan = editor->plan;
    if (plan->is_pressed && plan->tool != PLAN_ROAD && !plan->drags_selection) {
        const int32_t most = MAX_DRAG_CELLS - 1;
        cell = (grid_cell_t){clamp32(cell.x, plan->anchor.x - most, plan->anchor.x + most),
                             clamp32(cell.z, plan->anchor.z - most, plan->anchor.z + most)};
    }
    if (plan->is_active && cells_are_same(within_layout(cell), plan->cursor))
        return;
    begin(editor)->cursor = within_layout(cell);
    if (plan->is_pressed && plan->tool == PLAN_ROAD)
        road_stroke_extend(&plan->stroke, plan->cursor);
    else if (plan->tool == PLAN_SELECT)
        move_caret_to_cursor(editor);
}

void stunt_plan_press(editor_t *editor, bool adds)
{
    stunt_plan_t *plan = begin(editor);
    plan->is_pressed = true;
    plan->anchor = plan->cursor;
    plan->stroke.size = 0;
    road_stroke_extend(&plan->stroke, plan->cursor);
    plan->drags_selection = !adds && tile_group_covers(&plan->selection, plan->cursor);
    if (!adds && !plan->drags_selection)
        tile_group_clear(&plan->selection);
}

static cell_box_t dragged_box(const stunt_plan_t *plan)
{
    return cell_box_between(plan->is_pressed ? plan->anchor : plan->cursor, plan->cursor);
}

static bool propose_piece(const stunt_plan_t *plan, tile_edit_t *edit)
{
    tile_t tile = {.turns = plan->turns};
    if (!stunt_layout_load(edit->layout, &tile, plan->palette->pieces[plan->piece]->name, 0,
                           edit->fault))
        return false;
    const parsed_model_t *model = tile_edit_model(edit, &tile);
    tile.paving = model->lane_count != 0 ? plan->paving : SURFACE_TARMAC;
    if (cell_box_count(dragged_box(plan)) > 1 && model->purpose != PURPOSE_START &&
        model->purpose != PURPOSE_FINISH)
        return placement_fill(edit, tile, dragged_box(plan), plan->lift);
    return placement_aim(edit, &tile, plan->cursor, plan->lift, plan->keeps_turns) &&
           placement_put(edit, tile, REPLACES_OTHERS);
}

static bool propose_road(const stunt_plan_t *plan, tile_edit_t *edit)
{
    bytes_t here = {0};
    road_stroke_extend(&here, plan->cursor);
    const bool ok = road_stroke_lay(edit, plan->is_pressed ? &plan->stroke : &here, plan->paving);
    bytes_free(&here);
    return ok;
}

static bool propose_water(const stunt_plan_t *plan, tile_edit_t *edit)
{
    tile_t tile = {0};
    return stunt_layout_load(edit->layout, &tile, "water", 0, edit->fault) &&
           placement_fill(edit, tile, dragged_box(plan), 0);
}

/* The selection where it has been dragged to, or the clipboard with its middle at the cursor. */
static tile_group_t carried_group(const stunt_plan_t *plan)
{
    tile_group_t group = {0};
    tile_group_copy(&group, plan->tool == PLAN_PASTE ? &plan->clipboard : &plan->selection);
    const cell_box_t box = tile_group_bounds(&group);
    const grid_cell_t grip = plan->tool == PLAN_PASTE ? (grid_cell_t){(box.west + box.east) / 2,
                                                                      (box.north + box.south) / 2}
                                                      : plan->anchor;
    tile_group_shift(&group, (grid_cell_t){plan->cursor.x - grip.x, plan->cursor.z - grip.z});
    return group;
}

static bool carries_group(const stunt_plan_t *plan)
{
    return plan->tool == PLAN_PASTE || (plan->is_pressed && plan->drags_selection &&
                                        !cells_are_same(plan->cursor, plan->anchor));
}

static bool propose_group(const stunt_plan_t *plan, tile_edit_t *edit)
{
    tile_group_t group = carried_group(plan);
    const bool ok =
        tile_group_put(&group, plan->tool == PLAN_PASTE ? NULL : &plan->selection, edit);
    tile_group_clear(&group);
    return ok;
}

bool stunt_plan_propose(const stunt_plan_t *plan, tile_edit_t *edit)
{
    switch (plan->tool) {
    case PLAN_ROAD:
        return propose_road(plan, edit);
    case PLAN_PIECE:
        return propose_piece(plan, edit);
    case PLAN_RAISE:
    case PLAN_LOWER:
        return relief_reshape(edit, dragged_box(plan), plan->tool == PLAN_RAISE ? 1 : -1);
    case PLAN_WATER:
        return propose_water(plan, edit);
    case PLAN_PAVE:
        return placement_pave(edit, dragged_box(plan), plan->paving);
    case PLAN_ERASE:
        return placement_erase(edit, dragged_box(plan));
    default:
        return !carries_group(plan) || propose_group(plan, edit);
    }
}

/* Takes the group, which is selected if it could be put down. */
static bool put_group(editor_t *editor, tile_group_t group, const tile_group_t *from)
{
    tile_edit_t edit = tile_edit_open(editor->layout, &editor->error);
    const bool ok = conclude(editor, &edit, tile_group_put(&group, from, &edit));
    if (ok) {
        tile_group_shift(&group, current_version(editor)->growth);
        tile_group_copy(&editor->plan->selection, &group);
    }
    tile_group_clear(&group);
    return ok;
}

static void select_box(editor_t *editor, cell_box_t box)
{
    tile_edit_t edit = tile_edit_open(editor->layout, &editor->error);
    tile_group_gather(&editor->plan->selection, &edit, box);
    tile_edit_close(&edit);
}

void stunt_plan_release(editor_t *editor)
{
    if (!editor->plan->is_pressed)
        return;
    stunt_plan_t *plan = begin(editor);
    if (carries_group(plan)) {
        if (put_group(editor, carried_group(plan),
                      plan->tool == PLAN_PASTE ? NULL : &plan->selection))
            plan->tool = PLAN_SELECT;
    } else if (plan->tool == PLAN_SELECT) {
        if (plan->drags_selection)
            tile_group_clear(&plan->selection);
        select_box(editor, dragged_box(plan));
    } else {
        tile_edit_t edit = tile_edit_open(editor->layout, &editor->error);
        plan->keeps_turns &= !conclude(editor, &edit, stunt_plan_propose(plan, &edit));
    }
    plan->is_pressed = false;
}

bool stunt_plan_cancel(editor_t *editor)
{
    stunt_plan_t *plan = editor->plan;
    if (!plan->is_active ||
        (!plan->is_pressed && plan->tool == PLAN_SELECT && tile_group_count(&plan->selection) == 0))
        return false;
    if (plan->is_pressed)
        begin(editor)->is_pressed = false;
    else
        stunt_plan_choose_tool(editor, PLAN_SELECT);
    return true;
}

/* Makes sure of a selection to work on. */
static bool take_selection(editor_t *editor)
{
    stunt_plan_t *plan = editor->plan;
    if (plan->tool == PLAN_SELECT && !plan->drags_selection)
        stunt_plan_release(editor);
    begin(editor)->is_pressed = false;
    if (tile_group_count(&plan->selection) == 0)
        select_box(editor, cell_box_of(plan->cursor));
    if (tile_group_count(&plan->selection) == 0)
        return FAIL(&editor->error, "nothing is selected");
    return true;
}

void stunt_plan_pick(editor_t *editor)
{
    stunt_plan_t *plan = editor->plan;
    tile_group_clear(&plan->selection);
    if (!take_selection(editor))
        return;
    const grouped_tile_t tile = *tile_group_at(&plan->selection, 0);
    stunt_plan_choose_piece(editor, max32(piece_palette_find(plan->palette, tile.model), 0));
    plan->turns = tile.turns;
    plan->paving = tile.paving;
    plan->lift = max32(tile.lift, 0);
}

/* Takes up a copy of the selection, to be changed and then put in its place. */
static bool lift_out(editor_t *editor, tile_group_t *group)
{
    if (!take_selection(editor))
        return false;
    editor->plan->tool = PLAN_SELECT;
    tile_group_copy(group, &editor->plan->selection);
    return true;
}

/* As it is shown, which may be as the road has turned it. */
static uint16_t shown_turns(editor_t *editor)
{
    const stunt_plan_t *plan = editor->plan;
    tile_edit_t edit = tile_edit_open(editor->layout, &(fault_t){0});
    tile_t tile = {.turns = plan->turns};
    if (stunt_layout_load(edit.layout, &tile, plan->palette->pieces[plan->piece]->name, 0,
                          edit.fault))
        placement_aim(&edit, &tile, plan->cursor, plan->lift, plan->keeps_turns);
    tile_edit_close(&edit);
    return plan->keeps_turns ? plan->turns : tile.turns;
}

void stunt_plan_turn(editor_t *editor)
{
    stunt_plan_t *plan = begin(editor);
    tile_group_t group = {0};
    if (plan->tool == PLAN_PIECE) {
        plan->turns = (uint16_t)((shown_turns(editor) + 1) % 4);
        plan->keeps_turns = true;
    } else if (plan->tool == PLAN_PASTE) {
        tile_group_turn(&plan->clipboard);
    } else if (lift_out(editor, &group)) {
        tile_group_turn(&group);
        put_group(editor, group, &plan->selection);
    }
}

void stunt_plan_lift(editor_t *editor, int32_t height)
{
    stunt_plan_t *plan = begin(editor);
    tile_group_t group = {0};
    if (plan->tool == PLAN_PIECE) {
        plan->lift = clamp32(plan->lift + height, 0, MAX_LEVELS * LEVEL_HEIGHT);
    } else if (plan->tool == PLAN_PASTE) {
        tile_group_lift(&plan->clipboard, height);
    } else if (lift_out(editor, &group)) {
        tile_group_lift(&group, height);
        put_group(editor, group, &plan->selection);
    }
}

void stunt_plan_move(editor_t *editor, grid_cell_t cells)
{
    stunt_plan_t *plan = editor->plan;
    tile_group_t group = {0};
    if (!lift_out(editor, &group))
        return;
    tile_group_shift(&group, cells);
    if (put_group(editor, group, &plan->selection))
        stunt_plan_point(editor, (grid_cell_t){plan->cursor.x + cells.x, plan->cursor.z + cells.z});
}

void stunt_plan_copy(editor_t *editor)
{
    if (take_selection(editor))
        tile_group_copy(&editor->plan->clipboard, &editor->plan->selection);
}

void stunt_plan_delete(editor_t *editor)
{
    if (!take_selection(editor))
        return;
    tile_edit_t edit = tile_edit_open(editor->layout, &editor->error);
    conclude(editor, &edit, tile_group_remove(&editor->plan->selection, &edit));
}

void stunt_plan_paste(editor_t *editor)
{
    if (tile_group_count(&begin(editor)->clipboard) != 0)
        stunt_plan_choose_tool(editor, PLAN_PASTE);
    else
        fault_set(&editor->error, VERDICT_ERROR, "nothing has been copied");
}

void stunt_plan_select_all(editor_t *editor)
{
    stunt_plan_choose_tool(editor, PLAN_SELECT);
    select_box(editor, (cell_box_t){0, 0, LAYOUT_CELLS, LAYOUT_CELLS});
}

void stunt_plan_cycle_paving(editor_t *editor)
{
    stunt_plan_t *plan = begin(editor);
    plan->paving = plan->paving < SURFACE_ICE ? (uint16_t)(plan->paving + 1) : SURFACE_TARMAC;
}

void stunt_plan_toggle_omitted(editor_t *editor)
{
    const grid_cell_t cell = begin(editor)->cursor;
    tile_edit_t edit = tile_edit_open(editor->layout, &editor->error);
    conclude(editor, &edit, placement_toggle_omitted(&edit, cell));
}
