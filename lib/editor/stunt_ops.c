/* The rows of a stunt track's panel, which build a piece at a time at the caret; and its preview.
 */
#include "engine/stunt/rigid_body.h"
#include "engine/stunt/route.h"
#include "engine/stunt/stunt.h"
#include "lib/editor/placement.h"
#include "lib/editor/relief.h"
#include "lib/editor/stunt_plan.h"
#include "lib/editor/suggestions.h"
#include "lib/editor/tile_entries.h"
#include "lib/editor/track_ops.h"

#include <math.h>
#include <string.h>

/* Each kind of suggestion has a row, and these come after them. */
enum {
    ROW_SURFACE = SUGGEST_KINDS,
    ROW_CLEAR,
    ROW_ROUTE,
    ROW_JUMP,
    ROW_ROUTING,
    ROW_WIDTH,
    ROW_DEPTH,
    ROW_THEME,
    ROW_NAME,
    ROW_COUNT
};

enum { PAVING_COUNT = SURFACE_ICE + 1, RUN_UP_PIECES = 4 };

static int32_t count_rows(const editor_t *editor)
{
    (void)editor;
    return ROW_COUNT;
}

static void on_load(editor_t *editor)
{
    const stunt_layout_t *layout = editor->layout =
        stunt_layout_open(document_root(&editor->document, "a track"));
    if (editor->caret.index >= layout->road_length)
        editor->caret.index = layout->main_length - 1;
    if (editor->plan == NULL)
        editor->plan = stunt_plan_open(editor);
    editor->plan->is_pressed = false;
    tile_group_clear(&editor->plan->selection);
}

static suggestion_t suggest(const editor_t *editor, int32_t row, tile_edit_t *edit)
{
    return row < SUGGEST_KINDS ? suggestion_find(edit, editor->caret.index, (suggestion_kind_t)row,
                                                 editor->variants[row])
                               : (suggestion_t){0};
}

static suggestion_t suggestion_for_row(const editor_t *editor, int32_t row)
{
    tile_edit_t edit = tile_edit_open(editor->layout, &(fault_t){0});
    const suggestion_t suggestion = suggest(editor, row, &edit);
    tile_edit_close(&edit);
    return suggestion;
}

static const road_piece_t *caret_piece(const editor_t *editor)
{
    return &editor->layout->road[editor->caret.index];
}

static int32_t count_loose(const stunt_layout_t *layout)
{
    int32_t count = 0;
    for (size_t tile = 0; tile < stunt_layout_tile_count(layout); tile++)
        count += stunt_layout_is_loose(layout, tile);
    return count;
}

static int32_t grid_side(const stunt_layout_t *layout, int32_t row)
{
    return (row == ROW_WIDTH ? layout->grid.width : layout->grid.depth) - LAYOUT_SHIFT_CELLS;
}

static panel_row_t format_row(const editor_t *editor, int32_t row)
{
    static const char *const labels[ROW_COUNT] = {
        "straight", "left",    "right",   "up",    "down",     "stunt",
        "finish",   "scenery", "surface", "clear", "on route", "jump",
        "routing",  "width",   "depth",   "theme", "name"};
    const stunt_layout_t *layout = editor->layout;
    const route_hint_t hint = tile_grid_hint(&layout->grid, caret_piece(editor)->lane_ref.tile);
    panel_row_t line;
    switch (row) {
    case ROW_SURFACE:
        return panel_row_format(
            labels[row], PANEL_ROW_CHOICE, "%s",
            surface_names[tile_grid_tile(&layout->grid, caret_piece(editor)->lane_ref.tile)
                              ->paving]);
    case ROW_CLEAR:
        line =
            panel_row_format(labels[row], PANEL_ROW_BUTTON, "%d loose", (int)count_loose(layout));
        line.is_dim = count_loose(layout) == 0;
        return line;
    case ROW_ROUTE:
        return panel_row_format(labels[row], PANEL_ROW_CHOICE, hint.is_off_route ? "no" : "yes");
    case ROW_JUMP:
        line = panel_row_format(labels[row], PANEL_ROW_CHOICE, "%d cells", (int)hint.jump_cells);
        line.is_dim = !layout->grid.has_loose_routing;
        return line;
    case ROW_ROUTING:
        return panel_row_format(labels[row], PANEL_ROW_CHOICE,
                                layout->grid.has_loose_routing ? "loose" : "strict");
    case ROW_WIDTH:
    case ROW_DEPTH:
        return panel_row_format(labels[row], PANEL_ROW_CHOICE, "%d cells",
                                (int)grid_side(layout, row));
    case ROW_THEME:
        return panel_row_format(labels[row], PANEL_ROW_CHOICE, "%s",
                                editor_theme_name(editor->tree));
    case ROW_NAME:
        return panel_row_format(labels[row], PANEL_ROW_TEXT, "%s",
                                json_string_value(json_object_get(editor->tree, "name")));
    default: {
        const suggestion_t suggestion = suggestion_for_row(editor, row);
        line = panel_row_format(labels[row],
                                suggestion.choice_count > 1 ? PANEL_ROW_CHOICE : PANEL_ROW_BUTTON,
                                "%s", suggestion.label != NULL ? suggestion.label : "");
        line.is_dim = suggestion.label == NULL;
        line.can_be_pressed = true;
        return line;
    }
    }
}

static void place(editor_t *editor, tile_edit_t *edit)
{
    const suggestion_t suggestion = suggest(editor, editor->row, edit);
    if (suggestion.label == NULL)
        fault_set(&editor->error, VERDICT_ERROR,
                  editor->row == SUGGEST_SCENERY || caret_piece(editor)->is_open
                      ? "nothing of that kind fits here"
                      : "the road goes on from here; remove a piece to make room");
    /* Other things fit now, so the old choices mean nothing. */
    else if (stunt_plan_commit(editor, edit, suggestion.exit) && editor->row != SUGGEST_SCENERY)
        memset(editor->variants, 0, SUGGEST_SCENERY * sizeof *editor->variants);
}

static void remove_piece(editor_t *editor, tile_edit_t *edit)
{
    const road_piece_t *piece = caret_piece(editor);
    if (editor->caret.index == 0) {
        fault_set(&editor->error, VERDICT_ERROR, "the start stays");
        return;
    }
    placement_remove_lane(edit, piece->lane_ref);
    stunt_plan_commit(editor, edit, stunt_layout_entry(editor->layout, editor->caret.index));
}

static void clear_loose(editor_t *editor, tile_edit_t *edit)
{
    for (size_t tile = 0; tile < tile_edit_count(edit); tile++)
        tile_edit_at(edit, tile)->is_removed = stunt_layout_is_loose(editor->layout, tile);
    stunt_plan_commit(editor, edit, stunt_layout_exit(editor->layout, editor->caret.index));
}

static void cycle_piece(editor_t *editor, tile_edit_t *edit, int32_t direction)
{
    edited_tile_t *piece = tile_edit_at(edit, caret_piece(editor)->lane_ref.tile);
    if (editor->row == ROW_SURFACE)
        piece->tile.paving = (uint16_t)editor_cycle(piece->tile.paving, direction, PAVING_COUNT);
    else if (editor->row == ROW_JUMP)
        piece->hint.jump_cells =
            editor_cycle(piece->hint.jump_cells, direction, MAX_JUMP_CELLS + 1);
    else
        piece->hint.is_off_route = !piece->hint.is_off_route;
    stunt_plan_commit(editor, edit, stunt_layout_exit(editor->layout, editor->caret.index));
}

static void move_fence(editor_t *editor, json_t *tree, int32_t direction)
{
    const cell_box_t bounds = stunt_layout_bounds(editor->layout);
    const int32_t width =
        grid_side(editor->layout, ROW_WIDTH) + (editor->row == ROW_WIDTH) * direction;
    const int32_t depth =
        grid_side(editor->layout, ROW_DEPTH) + (editor->row == ROW_DEPTH) * direction;
    if (direction < 0 && (editor->row == ROW_WIDTH ? bounds.east - width : bounds.south - depth) >=
                             LAYOUT_SHIFT_CELLS)
        fault_set(&editor->error, VERDICT_ERROR, "a tile stands against the fence");
    else
        json_object_set_new(
            tree, "cells",
            json_pack("[oo]", json_sprintf("%d", (int)width), json_sprintf("%d", (int)depth)));
}

static void cycle_value(editor_t *editor, json_t *tree, tile_edit_t *edit, int32_t direction)
{
    const int32_t row = editor->row;
    if (row == ROW_SURFACE || row == ROW_ROUTE || row == ROW_JUMP)
        cycle_piece(editor, edit, direction);
    else if (row == ROW_ROUTING)
        yaml_tree_set_text(tree, "routing",
                           editor->layout->grid.has_loose_routing ? "strict" : "loose");
    else if (row == ROW_WIDTH || row == ROW_DEPTH)
        move_fence(editor, tree, direction);
    else if (row == ROW_THEME)
        editor_cycle_theme(tree, direction);
    else
        editor->variants[row] = editor_cycle(editor->variants[row], direction,
                                             suggestion_for_row(editor, row).choice_count);
}

static void move_caret(editor_t *editor, actions_t actions)
{
    const stunt_layout_t *layout = editor->layout;
    int32_t *index = &editor->caret.index;
    *index = clamp32(*index + actions_way(actions, ACTION_STEP_BACK, ACTION_STEP_FORWARD), 0,
                     layout->road_length - 1);
    if (actions_way(actions, ACTION_TO_START, ACTION_TO_END) != 0)
        *index = actions_have(actions, ACTION_TO_END) ? layout->main_length - 1 : 0;
}

static void apply_actions(editor_t *editor, json_t *tree, actions_t actions)
{
    const int32_t direction = actions_way(actions, ACTION_LEFT, ACTION_RIGHT);
    tile_edit_t edit = tile_edit_open(editor->layout, &editor->error);
    if (direction != 0)
        cycle_value(editor, tree, &edit, direction);
    else if (actions_have(actions, ACTION_SELECT) && editor->row < SUGGEST_KINDS)
        place(editor, &edit);
    else if (actions_have(actions, ACTION_SELECT) && editor->row == ROW_CLEAR)
        clear_loose(editor, &edit);
    else if (actions_have(actions, ACTION_DELETE))
        remove_piece(editor, &edit);
    else
        move_caret(editor, actions);
    tile_edit_close(&edit);
    stunt_plan_follow_caret(editor);
}

static void apply_text(editor_t *editor, json_t *tree)
{
    yaml_tree_set_text(tree, "name", editor->typed);
}

/* Lists for the plan what an edit would add and remove. New road is then paved unlike itself, to
 * tell it in the preview from what has been placed. */
static void note_proposal(stunt_plan_t *plan, const tile_edit_t *edit)
{
    const stunt_layout_t *layout = edit->layout;
    for (size_t i = 0; i < tile_edit_count(edit); i++) {
        tile_t *tile = &tile_edit_at(edit, i)->tile;
        const bool is_removed = tile_edit_at(edit, i)->is_removed;
        const parsed_model_t *model = tile_edit_model(edit, tile);
        if (!tile_edit_touches(edit, i))
            continue;
        if (!is_removed || model->purpose != PURPOSE_GROUND || plan->tool != PLAN_RAISE)
            bytes_add(is_removed ? &plan->old_tiles : &plan->new_tiles, tile, sizeof *tile);
        if (!is_removed && model->purpose == PURPOSE_START)
            plan->shown_start =
                parsed_model_lane_end(model, tile, layout->road[0].lane_ref, false).at;
        if (model->lane_count != 0 && !(plan->is_active && plan->tool == PLAN_PAVE))
            tile->paving = tile->paving != SURFACE_ICE ? SURFACE_ICE : SURFACE_DIRT;
    }
}

static void add_suggestion(editor_t *editor, json_t *tree)
{
    stunt_plan_t *plan = editor->plan;
    tile_edit_t edit = tile_edit_open(editor->layout, &plan->objection);
    plan->objection = (fault_t){0};
    plan->new_tiles.size = plan->old_tiles.size = 0;
    plan->shown_start = stunt_layout_entry(editor->layout, 0).at;
    if (plan->is_active ? stunt_plan_propose(plan, &edit)
                        : suggest(editor, editor->row, &edit).label != NULL) {
        note_proposal(plan, &edit);
        /* What is about to be erased is better seen than not. */
        if (plan->new_tiles.size != 0)
            tile_entries_write(&edit, tree);
    }
    /* A stroke may well begin where one cell of road could not be laid. */
    if (plan->tool == PLAN_ROAD && !plan->is_pressed)
        plan->objection = (fault_t){0};
    tile_edit_close(&edit);
}

/* In cells, as a driver at the end of the road would see it. */
static void describe_way_on(editor_t *editor)
{
    const stunt_layout_t *layout = editor->layout;
    const bool is_at_end = caret_piece(editor)->is_open && caret_piece(editor)->is_reached;
    const int32_t piece = is_at_end ? editor->caret.index : layout->main_length - 1;
    const loose_end_t *goal = stunt_layout_end_to_meet(layout, piece);
    const lane_end_t end = stunt_layout_exit(layout, piece);
    if (goal == NULL) {
        snprintf(editor->status, sizeof editor->status, "open; the road has no way on");
        return;
    }
    const vector_t gap = vector_sub(goal->lane_end.at, end.at);
    const double ahead = round(2.0 * vector_dot(gap, end.heading) / CELL_LENGTH) / 2;
    const double right =
        round(2.0 * vector_dot(gap, vector_turned(end.heading, 1)) / CELL_LENGTH) / 2;
    snprintf(editor->status, sizeof editor->status, "open; cells %s: %g %s, %g %s",
             goal->piece == 0 ? "to the start" : "across the gap", fabs(ahead),
             ahead < 0 ? "back" : "ahead", fabs(right), right < 0 ? "left" : "right");
}

static void describe(editor_t *editor)
{
    const stunt_layout_t *layout = editor->layout;
    const size_t end_count = COUNT_IN(layout->loose_ends, loose_end_t);
    char ends[48] = "";
    if (end_count != 0)
        snprintf(ends, sizeof ends, ", with %zu loose end%s", end_count, end_count > 1 ? "s" : "");
    if (layout->problem.verdict == VERDICT_OK)
        snprintf(editor->status, sizeof editor->status, "ready to race: a %s of %d m%s",
                 layout->is_circuit ? "circuit" : "run", (int)(layout->grid.lap_length / METRE),
                 ends);
    else if (layout->is_refused)
        snprintf(editor->status, sizeof editor->status, "%.127s",
                 strstr(layout->problem.text, ": ") + 2);
    else
        describe_way_on(editor);
}

/* A compiled track may have been moved, so places in it go by where its start is. */
static vector_t place_in(const world_t *world, vector_t start, vector_t at)
{
    return vector_add(route_point(world, (route_mark_t){0}).at, vector_sub(at, start));
}

static void put_car(stunt_car_t *car, const world_t *world, vector_t at, vector_t heading)
{
    enum { CLEARANCE = CENTIMETRES(60), FINER = FINE_ONE / ONE };
    const basis_t basis = basis_facing(heading, VECTOR_UP);
    const vector_t corner = {world->header->width * CELL_LENGTH, at.y,
                             world->header->depth * CELL_LENGTH};
    const rigid_t body = {vector_most(vector_least(at, corner), (vector_t){0}),
                          {0, CLEARANCE, 0},
                          .rotation = quaternion_of(&basis)};
    rigid_store(car, &body);
    car->ride.gaze_x = body.rotation.x / FINER;
    car->ride.gaze_y = body.rotation.y / FINER;
    car->ride.gaze_z = body.rotation.z / FINER;
    car->ride.gaze_w = body.rotation.w / FINER;
}

/* At the end of the caret's piece; or on the plan, just south of the cursor and facing north, as
 * the plan does. */
static void place_preview_car(const editor_t *editor, const setup_t *setup, state_t *state,
                              double since_s)
{
    const world_t *world = &setup->track.world;
    const stunt_plan_t *plan = editor->plan;
    lane_end_t end = stunt_layout_exit(editor->layout, editor->caret.index);
    (void)since_s;
    if (plan->is_active) {
        tile_edit_t edit = tile_edit_open(editor->layout, NULL);
        end.heading = (vector_t){0, 0, -ONE};
        end.at = vector_move(cell_middle(plan->cursor), end.heading, -CELL_LENGTH / 2);
        end.at.y = relief_height(&edit, plan->cursor) * HEIGHT_UNIT;
        tile_edit_close(&edit);
    }
    put_car(&state->stunt.cars[0], world, place_in(world, plan->shown_start, end.at), end.heading);
}

static int32_t find_route_piece(const world_t *world, vector_t place)
{
    int32_t nearest = 0;
    double least = INFINITY;
    for (int32_t piece = 0; piece < world->header->counts.pieces; piece++) {
        const vector_t gap = vector_sub(route_point(world, (route_mark_t){piece, 0}).at, place);
        const double distance = hypot(hypot(gap.x, gap.z), gap.y);
        nearest = distance < least ? piece : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

/* At the end of a whole track, the run-up is the whole of it. */
static void place_test_car(const editor_t *editor, const setup_t *setup, state_t *state)
{
    const world_t *world = &setup->track.world;
    const stunt_layout_t *layout = editor->layout;
    int32_t piece = editor->caret.index;
    if (!caret_piece(editor)->is_reached ||
        (layout->problem.verdict == VERDICT_OK && piece == layout->main_length - 1))
        return;
    for (int32_t i = 1; i < RUN_UP_PIECES; i++)
        piece = layout->road[piece].previous;
    const vector_t place =
        place_in(world, stunt_layout_entry(layout, 0).at, stunt_layout_entry(layout, piece).at);
    if (piece != 0)
        stunt_put_car(&state->stunt.cars[0], world,
                      world->pieces[find_route_piece(world, place)].restart);
}

const track_ops_t stunt_track_ops = {
    count_rows, SUGGEST_STRAIGHT, on_load,  format_row,        apply_actions,
    apply_text, add_suggestion,   describe, place_preview_car, place_test_car};
