/* Editing a stunt track, a piece at a time at the end of its road. */
#include "engine/stunt/route.h"
#include "engine/stunt/stunt.h"
#include "lib/editor/suggestions.h"
#include "lib/editor/track_ops.h"

#include <math.h>
#include <string.h>

/* Each kind of suggestion has a row, and these come after them. */
enum { ROW_SURFACE = SUGGEST_KINDS, ROW_CLEAR, ROW_THEME, ROW_NAME, ROW_COUNT };

enum { PAVING_COUNT = SURFACE_ICE + 1, RUN_UP_PIECES = 4, MAP_LINES_PER_LANE = 8 };

static void on_load(editor_t *editor)
{
    editor->layout = stunt_layout_open(document_root(&editor->document, "a track"));
    editor->caret.index = min32(editor->caret.index, editor->layout->road_length - 1);
}

static suggestion_t suggestion_for_row(const editor_t *editor, int32_t row)
{
    return row < SUGGEST_KINDS ? suggestion_find(editor->layout, editor->caret.index,
                                                 (suggestion_kind_t)row, editor->variants[row])
                               : (suggestion_t){0};
}

static size_t caret_tile(const editor_t *editor)
{
    return editor->layout->road[editor->caret.index].lane_ref.tile;
}

static int32_t count_loose(const stunt_layout_t *layout)
{
    int32_t count = 0;
    for (size_t tile = 0; tile < stunt_layout_tile_count(layout); tile++)
        count += stunt_layout_is_loose(layout, tile);
    return count;
}

static panel_row_t format_row(const editor_t *editor, int32_t row)
{
    static const char *const labels[ROW_COUNT] = {"straight", "left",  "right",  "up",
                                                  "down",     "stunt", "finish", "scenery",
                                                  "surface",  "clear", "theme",  "name"};
    const stunt_layout_t *layout = editor->layout;
    panel_row_t line;
    switch (row) {
    case ROW_SURFACE:
        return panel_row_format(
            labels[row], PANEL_ROW_CHOICE, "%s",
            surface_names[tile_grid_tile(&layout->grid, caret_tile(editor))->paving]);
    case ROW_CLEAR:
        line =
            panel_row_format(labels[row], PANEL_ROW_BUTTON, "%d loose", (int)count_loose(layout));
        line.is_dim = count_loose(layout) == 0;
        return line;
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
        return line;
    }
    }
}

static void place(editor_t *editor, json_t *tree)
{
    const suggestion_t suggestion = suggestion_for_row(editor, editor->row);
    if (suggestion.label == NULL) {
        fault_set(&editor->error, VERDICT_ERROR,
                  editor->row == SUGGEST_SCENERY ||
                          editor->layout->road[editor->caret.index].is_open
                      ? "nothing of that kind fits here"
                      : "the road goes on from here; remove a piece to make room");
        return;
    }
    stunt_layout_write(editor->layout, &suggestion.edit, tree);
    if (editor->row == SUGGEST_SCENERY)
        return;
    editor->caret.index += (int32_t)suggestion.edit.count;
    /* Other things fit now, so the old choices mean nothing. */
    memset(editor->variants, 0, SUGGEST_SCENERY * sizeof *editor->variants);
}

static void cycle_surface(editor_t *editor, json_t *tree, int32_t direction)
{
    tile_t *tile = tile_grid_tile(&editor->layout->grid, caret_tile(editor));
    const uint16_t old = tile->paving;
    tile->paving = (uint16_t)editor_cycle(old, direction, PAVING_COUNT);
    stunt_layout_write(editor->layout, &(layout_edit_t){0}, tree);
    tile->paving = old;
}

static void cycle_value(editor_t *editor, json_t *tree, int32_t direction)
{
    const int32_t row = editor->row;
    if (row == ROW_SURFACE)
        cycle_surface(editor, tree, direction);
    else if (row == ROW_THEME)
        editor_cycle_theme(tree, direction);
    else
        editor->variants[row] = editor_cycle(editor->variants[row], direction,
                                             suggestion_for_row(editor, row).choice_count);
}

static void apply_actions(editor_t *editor, json_t *tree, actions_t actions)
{
    const stunt_layout_t *layout = editor->layout;
    const int32_t direction = actions_way(actions, ACTION_LEFT, ACTION_RIGHT);
    int32_t *index = &editor->caret.index;
    if (direction != 0)
        cycle_value(editor, tree, direction);
    else if (actions_have(actions, ACTION_SELECT) && editor->row < SUGGEST_KINDS)
        place(editor, tree);
    else if (actions_have(actions, ACTION_SELECT) && editor->row == ROW_CLEAR &&
             count_loose(layout) != 0)
        stunt_layout_write(layout, &(layout_edit_t){.removes_loose = true}, tree);
    else if (actions_have(actions, ACTION_DELETE) && *index == 0)
        fault_set(&editor->error, VERDICT_ERROR, "the start stays");
    else if (actions_have(actions, ACTION_DELETE))
        stunt_layout_write(layout, &(layout_edit_t){(*index)--, .removes_piece = true}, tree);
    else
        *index =
            clamp32(*index + actions_way(actions, ACTION_STEP_BACK, ACTION_STEP_FORWARD) +
                        layout->road_length * actions_way(actions, ACTION_TO_START, ACTION_TO_END),
                    0, layout->road_length - 1);
}

static void apply_text(editor_t *editor, json_t *tree)
{
    yaml_tree_set_text(tree, "name", editor->typed);
}

/* The suggested piece is paved unlike the road, to tell it from what has been placed. */
static void add_suggestion(const editor_t *editor, json_t *tree)
{
    suggestion_t suggestion = suggestion_for_row(editor, editor->row);
    for (tile_t *tile = suggestion.edit.tiles; tile < suggestion.edit.tiles + suggestion.edit.count;
         tile++)
        tile->paving = tile->paving != SURFACE_ICE ? SURFACE_ICE : SURFACE_DIRT;
    if (suggestion.label != NULL)
        stunt_layout_write(editor->layout, &suggestion.edit, tree);
}

static void add_tile_to_map(editor_t *editor, const tile_t *tile, map_line_kind_t kind)
{
    const parsed_model_t *model = &editor->layout->grid.library.models[tile->model];
    const vector_t origin = parsed_model_origin(model, tile);
    for (const parsed_lane_t *lane = model->lanes; lane < model->lanes + model->lane_count;
         lane++) {
        const size_t last = COUNT_IN(lane->points, lane_point_t) - 1;
        const size_t steps = last < MAP_LINES_PER_LANE ? last : MAP_LINES_PER_LANE;
        editor_map_line_t line = {.kind = kind};
        for (size_t i = 0; i <= steps; i++) {
            const vector_t at = vector_add(
                origin,
                tile_offset(tile, ITEMS_IN(lane->points, lane_point_t)[last * i / steps].at));
            line = (editor_map_line_t){
                {line.to[0], line.to[1]}, {(double)at.x / METRE, (double)at.z / METRE}, kind};
            if (i != 0)
                bytes_add(&editor->map_lines, &line, sizeof line);
        }
    }
}

/* In cells, as a driver at the end of the road would see it. */
static void describe_way_to_start(editor_t *editor)
{
    const stunt_layout_t *layout = editor->layout;
    const lane_end_t end = stunt_layout_exit(layout, layout->road_length - 1);
    const vector_t gap =
        vector_sub(tile_grid_lane_end(&layout->grid, layout->road[0].lane_ref, false).at, end.at);
    const double ahead = round(2.0 * vector_dot(gap, end.heading) / CELL_LENGTH) / 2;
    const double right =
        round(2.0 * vector_dot(gap, vector_turned(end.heading, 1)) / CELL_LENGTH) / 2;
    snprintf(editor->status, sizeof editor->status, "open; cells to the start: %g %s, %g %s",
             fabs(ahead), ahead < 0 ? "back" : "ahead", fabs(right), right < 0 ? "left" : "right");
}

static void describe(editor_t *editor)
{
    const stunt_layout_t *layout = editor->layout;
    const suggestion_t suggestion = suggestion_for_row(editor, editor->row);
    const world_t *world = &editor->preview.track.world;
    for (size_t tile = 0; tile < stunt_layout_tile_count(layout); tile++) {
        const map_line_kind_t kind =
            tile == layout->road[0].lane_ref.tile ? MAP_LINE_START : MAP_LINE_ROAD;
        add_tile_to_map(editor, tile_grid_tile(&layout->grid, tile),
                        layout->is_reached[tile] ? kind : MAP_LINE_LOOSE);
    }
    add_tile_to_map(editor, tile_grid_tile(&layout->grid, caret_tile(editor)), MAP_LINE_CARET);
    for (size_t i = 0; i < suggestion.edit.count; i++)
        add_tile_to_map(editor, &suggestion.edit.tiles[i], MAP_LINE_SUGGESTION);
    if (layout->problem.verdict == VERDICT_OK)
        snprintf(editor->status, sizeof editor->status, "ready to race: a %s of %d m",
                 world->header->goal == NO_PIECE ? "circuit" : "run",
                 (int)(route_lap_length(world) / METRE));
    else if (layout->is_refused)
        snprintf(editor->status, sizeof editor->status, "%.127s",
                 strstr(layout->problem.text, ": ") + 2);
    else
        describe_way_to_start(editor);
}

/* A compiled track has its tiles in another order, and perhaps shifted, so it goes by the place. */
static int32_t find_piece_after(const editor_t *editor, const world_t *world, int32_t index)
{
    const stunt_layout_t *layout = editor->layout;
    const vector_t from_start =
        vector_sub(stunt_layout_exit(layout, index).at,
                   tile_grid_lane_end(&layout->grid, layout->road[0].lane_ref, false).at);
    const vector_t place = vector_add(route_point(world, (route_mark_t){0}).at, from_start);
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

static void place_preview_car(const editor_t *editor, const setup_t *setup, state_t *state,
                              double since_s)
{
    (void)since_s;
    const world_t *world = &setup->track.world;
    stunt_put_car(&state->stunt.cars[0], world,
                  find_piece_after(editor, world, editor->caret.index));
}

/* At the end of a whole track, the run-up is the whole of it. */
static void place_test_car(const editor_t *editor, const setup_t *setup, state_t *state)
{
    const world_t *world = &setup->track.world;
    const int32_t index = editor->caret.index;
    if (index < RUN_UP_PIECES ||
        (editor->layout->problem.verdict == VERDICT_OK && index == editor->layout->road_length - 1))
        return;
    stunt_put_car(&state->stunt.cars[0], world,
                  world->pieces[find_piece_after(editor, world, index - RUN_UP_PIECES)].restart);
}

const track_ops_t stunt_track_ops = {
    ROW_COUNT,  SUGGEST_STRAIGHT, on_load,  format_row,        apply_actions,
    apply_text, add_suggestion,   describe, place_preview_car, place_test_car};
