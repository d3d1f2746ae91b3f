/* Editing a road track, a section of a stage at a time. */
#include "engine/math/fixed.h"
#include "engine/race/geometry.h"
#include "engine/road/course.h"
#include "lib/editor/road_rows.h"
#include "lib/editor/stage_links.h"

#include <math.h>
#include <string.h>

enum { SHAPE_ROW = 3 };
enum { RUN_UP_METRES = 240, GLIDE_METRES_PER_SECOND = 60, MAP_LINES = 600, FORK_LINE_SEGMENTS = 4 };

static const road_page_t *const pages[ROAD_PAGE_COUNT] = {
    &section_page, &stage_page,           &theme_page,
    &objects_page, &section_scenery_page, &stage_scenery_page};

static const char *const page_subjects[ROAD_PAGE_COUNT] = {
    "the section", "the stage", "the theme", "own objects", "section scenery", "stage scenery"};

static road_edit_t view_of(const editor_t *editor)
{
    return (road_edit_t){editor->tree, editor->file.path, editor->caret,
                         .panel = editor->road_panel};
}

static const road_row_t *row_at(const editor_t *editor, int32_t row)
{
    return &pages[editor->road_panel.page]->rows[row];
}

static int32_t count_rows(const editor_t *editor)
{
    return pages[editor->road_panel.page]->row_count;
}

static void clamp_caret(caret_t *caret, const json_t *tree)
{
    caret->stage = clamp32(caret->stage, 0, road_list_count(tree, "stages") - 1);
    const json_t *stage = road_list_item(tree, "stages", caret->stage);
    caret->index = clamp32(caret->index, 0, road_list_count(stage, "road") - 1);
}

static void on_load(editor_t *editor)
{
    const json_t *stages = yaml_tree_list(editor->tree, "stages");
    for (size_t i = 0; i < json_array_size(stages); i++)
        yaml_tree_list(json_array_get(stages, i), "road");
    clamp_caret(&editor->caret, editor->tree);
}

static tree_field_t field_of(road_edit_t *edit, const road_row_t *row)
{
    tree_field_t field = row->field;
    if (row->is_of_track)
        field.mapping = edit->tree;
    else
        pages[edit->panel.page]->place_field(edit, &field);
    if (field.mapping == NULL && edit->error != NULL)
        fault_set(edit->error, VERDICT_ERROR, "there is no %s to change here", row->label);
    return field;
}

static bool opens_page(const road_row_t *row)
{
    return row->kind == PANEL_ROW_BUTTON && row->press == NULL;
}

static panel_row_t format_row(const editor_t *editor, int32_t index)
{
    const road_row_t *row = row_at(editor, index);
    road_edit_t view = view_of(editor);
    panel_row_t line = {row->label, .kind = row->kind};
    if (row->field.key != NULL) {
        const tree_field_t field = field_of(&view, row);
        tree_field_show(&field, &line);
    } else if (row->show != NULL) {
        row->show(&view, &line);
    }
    if (index == 0 && opens_page(row))
        road_row_print(&line, "(%s)", page_subjects[view.panel.page]);
    json_decref(view.borrowed);
    return line;
}

/* Steps a field; or with no direction sets it to a text, or if that is NULL to its default. */
static void change_field(road_edit_t *edit, const road_row_t *row, int32_t direction,
                         const char *text)
{
    const tree_field_t field = field_of(edit, row);
    if (field.mapping == NULL)
        return;
    if (direction != 0)
        tree_field_step(&field, direction, edit->error);
    else if (text != NULL)
        yaml_tree_set_text(field.mapping, field.key, text);
    else
        json_object_del(field.mapping, field.key);
    if (pages[edit->panel.page]->tidy != NULL)
        pages[edit->panel.page]->tidy(edit);
}

static void act_on_row(road_edit_t *edit, const road_row_t *row, actions_t actions)
{
    const int32_t direction = actions_way(actions, ACTION_LEFT, ACTION_RIGHT);
    const bool erases = actions_have(actions, ACTION_DELETE);
    const bool presses = actions_have(actions, ACTION_SELECT);
    if (direction != 0 && row->step != NULL)
        row->step(edit, direction);
    else if (erases && row->erase != NULL)
        row->erase(edit);
    else if ((direction != 0 || erases) && row->kind == PANEL_ROW_CHOICE && row->field.key != NULL)
        change_field(edit, row, direction, NULL);
    else if (presses && row->press != NULL)
        row->press(edit);
    else if (presses && opens_page(row))
        edit->panel.page = row->opens;
}

/* Back on the row that opened the page just left; or on the first after "back". */
static int32_t row_on_arrival(road_page_id_t page, road_page_id_t from)
{
    for (int32_t i = 0; page < from && i < pages[page]->row_count; i++) {
        if (opens_page(&pages[page]->rows[i]) && pages[page]->rows[i].opens == from)
            return i;
    }
    return 1;
}

/* A new key is written after the one before it in the tree, and reads best before a long list. */
static void put_last(json_t *mapping, const char *key)
{
    json_t *value = json_incref(json_object_get(mapping, key));
    json_object_del(mapping, key);
    json_object_set_new(mapping, key, value);
}

static road_edit_t begin_edit(editor_t *editor, json_t *tree)
{
    road_edit_t edit = view_of(editor);
    edit.tree = tree;
    edit.error = &editor->error;
    return edit;
}

static void end_edit(editor_t *editor, road_edit_t *edit)
{
    for (int32_t i = 0; i < road_list_count(edit->tree, "stages"); i++)
        put_last(road_list_item(edit->tree, "stages", i), "road");
    put_last(edit->tree, "stages");
    clamp_caret(&edit->caret, edit->tree);
    if (edit->panel.page != editor->road_panel.page)
        editor->row = row_on_arrival(edit->panel.page, editor->road_panel.page);
    editor->caret = edit->caret;
    editor->road_panel = edit->panel;
    json_decref(edit->borrowed);
}

static void apply_actions(editor_t *editor, json_t *tree, actions_t actions)
{
    road_edit_t edit = begin_edit(editor, tree);
    const int32_t count = road_list_count(road_stage(&edit), "road");
    const int32_t move = actions_way(actions, ACTION_STEP_BACK, ACTION_STEP_FORWARD) +
                         count * actions_way(actions, ACTION_TO_START, ACTION_TO_END);
    if (move != 0)
        edit.caret.index += move;
    else
        act_on_row(&edit, row_at(editor, editor->row), actions);
    end_edit(editor, &edit);
}

static void apply_text(editor_t *editor, json_t *tree)
{
    const road_row_t *row = row_at(editor, editor->row);
    road_edit_t edit = begin_edit(editor, tree);
    if (row->type != NULL)
        row->type(&edit, editor->typed);
    else
        change_field(&edit, row, 0, editor->typed);
    end_edit(editor, &edit);
}

/* In metres from the start of the caret's stage. */
typedef struct {
    double from_m, to_m;
} stretch_t;

/* The caret's section, or the fork if the panel's row is about that. */
static stretch_t stretch_shown(const editor_t *editor, const setup_t *setup)
{
    const stage_t *stage = &setup->track.stages[editor->caret.stage];
    const json_t *entry = road_list_item(editor->tree, "stages", editor->caret.stage);
    const bool is_fork = row_at(editor, editor->row)->shows_fork && stage_has_fork(stage);
    const int32_t before = is_fork ? road_list_count(entry, "road") : editor->caret.index;
    double metres = 0;
    for (int32_t i = 0; i < before; i++)
        metres += section_metres(road_list_item(entry, "road", i));
    return (stretch_t){metres,
                       is_fork ? metres + (double)FORK_WIDENING / METRE
                               : metres + section_metres(road_list_item(entry, "road", before))};
}

static void write_status(editor_t *editor, stretch_t shown, int32_t stage_m)
{
    const json_t *stages = json_object_get(editor->tree, "stages");
    const stage_link_t link = stage_link_read(stages, (size_t)editor->caret.stage);
    const char *left = link.to[0] != NULL ? road_text(link.to[0], "name") : "the goal";
    const char *advice = row_at(editor, editor->row)->advice;
    char *status = editor->status;
    if (advice != NULL)
        snprintf(status, sizeof editor->status, "%s", advice);
    else if (!(stages_reached(stages) >> editor->caret.stage & 1))
        snprintf(status, sizeof editor->status, "no route from the start comes to this stage");
    else if (stage_link_forks(link) && row_at(editor, editor->row)->shows_fork)
        snprintf(status, sizeof editor->status, "the fork: left to %s, and right to %s", left,
                 road_text(link.to[1], "name"));
    else
        snprintf(status, sizeof editor->status, "from %.0f to %.0f m of %d m, and then %s%s%s",
                 shown.from_m, shown.to_m, (int)stage_m, left, stage_link_forks(link) ? " or " : "",
                 stage_link_forks(link) ? road_text(link.to[1], "name") : "");
}

static void add_map_line(editor_t *editor, editor_map_line_t *line, const track_cursor_t *to)
{
    line->to[0] = (double)to->position[0] / METRE;
    line->to[1] = (double)to->position[2] / METRE;
    bytes_add(&editor->map_lines, line, sizeof *line);
    memcpy(line->from, line->to, sizeof line->from);
}

/* Each branch, from the end of the stage to the line of the next. */
static void map_fork(editor_t *editor, editor_map_line_t stem, track_cursor_t stage_end)
{
    enum { SEGMENTS = (FORK_WIDENING + FORK_PARTING) / SEGMENT_LENGTH };
    stem.kind = row_at(editor, editor->row)->shows_fork ? MAP_LINE_CARET : MAP_LINE_ROAD;
    stem.is_of_fork = true;
    for (number_t route = 0; route < 2; route++) {
        editor_map_line_t line = stem;
        track_cursor_t branch = stage_end;
        for (int32_t i = 1; i <= SEGMENTS; i++) {
            road_cursor_advance(&branch, &editor->preview, route);
            if (i % FORK_LINE_SEGMENTS == 0)
                add_map_line(editor, &line, &branch);
        }
    }
}

static void describe(editor_t *editor)
{
    const setup_t *setup = &editor->preview;
    const int32_t count = setup->track.stages[editor->caret.stage].segment_count;
    const stretch_t shown = stretch_shown(editor, setup);
    track_cursor_t centreline = road_cursor_start(setup);
    editor_map_line_t line = {0};
    for (int32_t i = 1; i <= count; i++) {
        const double middle_m = (i - 0.5) * SEGMENT_METRES;
        const map_line_kind_t fallback = i <= 1 + count / 50 ? MAP_LINE_START : MAP_LINE_ROAD;
        road_cursor_advance(&centreline, setup, 0);
        if (i % (1 + count / MAP_LINES) != 0)
            continue;
        line.kind = middle_m > shown.from_m && middle_m < shown.to_m ? MAP_LINE_CARET : fallback;
        add_map_line(editor, &line, &centreline);
    }
    if (course_forks(setup, &setup->track.stages[editor->caret.stage]))
        map_fork(editor, line, centreline);
    write_status(editor, shown, count * SEGMENT_METRES);
}

static void put_car(state_t *state, const setup_t *setup, double metres)
{
    const length_t last =
        course_end(setup, &setup->track.stages[setup->event.stage]) - SEGMENT_LENGTH;
    body_t *body = &state->road.cars[0].body;
    body->distance = (length_t)fmin(metres * METRE, last);
    body->offset -= course_cross_section(setup, body).split;
    state->cars[0].timing.sector = 1;
}

/* It waits at the start of the section, and then glides through it, again and again. */
static void place_preview_car(const editor_t *editor, const setup_t *setup, state_t *state,
                              double since_s)
{
    const stretch_t shown = stretch_shown(editor, setup);
    const double glide_s = (shown.to_m - shown.from_m) / GLIDE_METRES_PER_SECOND;
    put_car(state, setup,
            shown.from_m + GLIDE_METRES_PER_SECOND * fmax(fmod(since_s, glide_s + 1) - 1, 0));
}

static void place_test_car(const editor_t *editor, const setup_t *setup, state_t *state)
{
    const double from_m = stretch_shown(editor, setup).from_m;
    if (from_m > RUN_UP_METRES)
        put_car(state, setup, from_m - RUN_UP_METRES);
}

const track_ops_t road_track_ops = {count_rows,        SHAPE_ROW,     on_load, format_row,
                                    apply_actions,     apply_text,    NULL,    describe,
                                    place_preview_car, place_test_car};
