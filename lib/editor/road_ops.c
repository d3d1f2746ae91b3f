/* Editing a road track, a section of a stage at a time. */
#include "engine/math/fixed.h"
#include "engine/race/geometry.h"
#include "formats/io/user_text.h"
#include "lib/editor/section_rows.h"
#include "lib/editor/track_ops.h"

#include <math.h>

enum {
    ROW_STAGE,
    ROW_THEME,
    ROW_SECTION,
    ROW_FIRST_PROPERTY,
    ROW_ADD_SECTION = ROW_FIRST_PROPERTY + PROPERTY_COUNT,
    ROW_ADD_STAGE,
    ROW_STAGE_NAME,
    ROW_NAME,
    ROW_COUNT
};

enum { RUN_UP_METRES = 240, GLIDE_METRES_PER_SECOND = 60, MAP_LINES = 600 };

static json_t *stage_at(json_t *tree, caret_t caret)
{
    return json_array_get(yaml_tree_list(tree, "stages"), (size_t)caret.stage);
}

static json_t *road_at(json_t *tree, caret_t caret)
{
    return yaml_tree_list(stage_at(tree, caret), "road");
}

static int32_t count_of(const json_t *list)
{
    return (int32_t)json_array_size(list);
}

static const char *name_of(const json_t *mapping)
{
    return json_string_value(json_object_get(mapping, "name"));
}

static void clamp_caret(caret_t *caret, json_t *tree)
{
    caret->stage = clamp32(caret->stage, 0, count_of(yaml_tree_list(tree, "stages")) - 1);
    caret->index = clamp32(caret->index, 0, count_of(road_at(tree, *caret)) - 1);
}

/* Single values become lists now, or reading one later would count as a change. */
static void on_load(editor_t *editor)
{
    for (caret_t each = {0}; stage_at(editor->tree, each) != NULL; each.stage++)
        road_at(editor->tree, each);
    clamp_caret(&editor->caret, editor->tree);
}

static section_ref_t place_at(json_t *tree, caret_t caret)
{
    return (section_ref_t){tree, road_at(tree, caret), (size_t)caret.index};
}

static panel_row_t format_row(const editor_t *editor, int32_t row)
{
    json_t *tree = editor->tree;
    const caret_t caret = editor->caret;
    const json_t *stage = stage_at(tree, caret);
    switch (row) {
    case ROW_STAGE:
        return panel_row_format("stage", PANEL_ROW_CHOICE, "%d %s", (int)caret.stage + 1,
                                name_of(stage));
    case ROW_THEME:
        return panel_row_format("theme", PANEL_ROW_CHOICE, "%s", editor_theme_name(stage));
    case ROW_SECTION:
        return panel_row_format("section", PANEL_ROW_CHOICE, "%d of %d", (int)caret.index + 1,
                                (int)count_of(road_at(tree, caret)));
    case ROW_ADD_SECTION:
        return (panel_row_t){"add a section", .kind = PANEL_ROW_BUTTON};
    case ROW_ADD_STAGE:
        return (panel_row_t){"add a stage", .kind = PANEL_ROW_BUTTON};
    case ROW_STAGE_NAME:
        return panel_row_format("stage name", PANEL_ROW_TEXT, "%s", name_of(stage));
    case ROW_NAME:
        return panel_row_format("track name", PANEL_ROW_TEXT, "%s", name_of(tree));
    default:
        return section_property_row(place_at(tree, caret),
                                    (section_property_t)(row - ROW_FIRST_PROPERTY));
    }
}

static void cycle_value(editor_t *editor, json_t *tree, int32_t direction)
{
    caret_t *caret = &editor->caret;
    if (editor->row == ROW_STAGE)
        *caret = (caret_t){
            editor_cycle(caret->stage, direction, count_of(yaml_tree_list(tree, "stages"))), 0};
    else if (editor->row == ROW_THEME)
        editor_cycle_theme(stage_at(tree, *caret), direction);
    else if (editor->row == ROW_SECTION)
        caret->index = editor_cycle(caret->index, direction, count_of(road_at(tree, *caret)));
    else if (editor->row < ROW_ADD_SECTION)
        section_property_cycle(place_at(tree, *caret),
                               (section_property_t)(editor->row - ROW_FIRST_PROPERTY), direction);
}

static bool has_stage_named(const json_t *stages, const char *name)
{
    bool has = false;
    for (size_t i = 0; i < json_array_size(stages); i++)
        has |= text_names_match(name_of(json_array_get(stages, i)), name);
    return has;
}

/* It comes after the present one, and takes over where that led. */
static void add_stage(caret_t *caret, json_t *tree)
{
    json_t *stages = yaml_tree_list(tree, "stages");
    json_t *before = stage_at(tree, *caret);
    char name[sizeof "Stage -2147483648"];
    int number = count_of(stages);
    do
        snprintf(name, sizeof name, "Stage %d", ++number);
    while (has_stage_named(stages, name));
    json_t *stage =
        json_pack("{s:s, s:s, s:O*, s:[o]}", "name", name, "theme", editor_theme_name(before),
                  "next", json_object_get(before, "next"), "road", section_new());
    json_object_del(before, "next");
    *caret = (caret_t){caret->stage + 1, 0};
    json_array_insert_new(stages, (size_t)caret->stage, stage);
}

/* The name on one side of a stage's `next`, if that is of the stage `name`. */
static json_t *reference_to(const json_t *stage, size_t side, const char *name)
{
    json_t *next = json_object_get(stage, "next");
    json_t *reference = json_is_array(next) ? json_array_get(next, side) : next;
    return reference != NULL && text_names_match(json_string_value(reference), name) ? reference
                                                                                     : NULL;
}

/* Renames a stage in the `next` of every stage. */
static void rename_references(const json_t *stages, const char *from, const char *to)
{
    for (size_t i = 0; i < json_array_size(stages); i++) {
        for (size_t side = 0; side < 2; side++) {
            json_t *reference = reference_to(json_array_get(stages, i), side, from);
            if (reference != NULL)
                json_string_set(reference, to);
        }
    }
}

static bool can_remove_stage(const json_t *stages, const json_t *stage, fault_t *error)
{
    for (size_t i = 0; i < json_array_size(stages); i++) {
        const json_t *other = json_array_get(stages, i);
        if (other != stage && (reference_to(other, 0, name_of(stage)) != NULL ||
                               reference_to(other, 1, name_of(stage)) != NULL))
            return FAIL(error, "%s leads here; first change its 'next' in the file",
                        name_of(other));
    }
    return true;
}

static void remove_part(editor_t *editor, json_t *tree)
{
    caret_t *caret = &editor->caret;
    json_t *list =
        editor->row == ROW_STAGE ? yaml_tree_list(tree, "stages") : road_at(tree, *caret);
    int32_t *index = editor->row == ROW_STAGE ? &caret->stage : &caret->index;
    json_t *stage = stage_at(tree, *caret);
    json_t *before = json_array_get(list, (size_t)caret->stage - 1);
    if (count_of(list) == 1) {
        fault_set(&editor->error, VERDICT_ERROR, "the last %s stays",
                  editor->row == ROW_STAGE ? "stage" : "section");
        return;
    }
    if (editor->row == ROW_STAGE && !can_remove_stage(list, stage, &editor->error))
        return;
    /* The stage before, if it led here just by coming before, now leads where this one did. */
    if (editor->row == ROW_STAGE && before != NULL && json_object_get(before, "next") == NULL &&
        json_object_get(stage, "next") != NULL)
        json_object_set(before, "next", json_object_get(stage, "next"));
    json_array_remove(list, (size_t)(*index)--);
}

static void apply_actions(editor_t *editor, json_t *tree, actions_t actions)
{
    const int32_t direction = actions_way(actions, ACTION_LEFT, ACTION_RIGHT);
    caret_t *caret = &editor->caret;
    json_t *road = road_at(tree, *caret);
    if (direction != 0)
        cycle_value(editor, tree, direction);
    else if (actions_have(actions, ACTION_SELECT) && editor->row == ROW_ADD_STAGE)
        add_stage(caret, tree);
    else if (actions_have(actions, ACTION_SELECT) && editor->row >= ROW_SECTION &&
             editor->row <= ROW_ADD_SECTION)
        json_array_insert_new(road, (size_t)++caret->index, section_new());
    else if (actions_have(actions, ACTION_DELETE))
        remove_part(editor, tree);
    else
        caret->index += actions_way(actions, ACTION_STEP_BACK, ACTION_STEP_FORWARD) +
                        count_of(road) * actions_way(actions, ACTION_TO_START, ACTION_TO_END);
    clamp_caret(caret, tree);
}

static void apply_text(editor_t *editor, json_t *tree)
{
    json_t *mapping = editor->row == ROW_NAME ? tree : stage_at(tree, editor->caret);
    if (editor->row == ROW_STAGE_NAME)
        rename_references(yaml_tree_list(tree, "stages"), name_of(mapping), editor->typed);
    yaml_tree_set_text(mapping, "name", editor->typed);
}

/* From the start of the stage to that of the caret's section, or of one after it. */
static double metres_to(const editor_t *editor, size_t sections_on)
{
    const json_t *road = road_at(editor->tree, editor->caret);
    double metres = 0;
    for (size_t i = 0; i < (size_t)editor->caret.index + sections_on; i++)
        metres += section_metres(json_array_get(road, i));
    return metres;
}

static void describe(editor_t *editor)
{
    const setup_t *setup = &editor->preview;
    const int32_t count = setup->track.stages[editor->caret.stage].segment_count;
    const double from_m = metres_to(editor, 0);
    const double to_m = metres_to(editor, 1);
    track_cursor_t centreline = road_cursor_start(setup);
    editor_map_line_t line = {0};
    for (int32_t i = 1; i <= count; i++) {
        const double middle_m = (i - 0.5) * SEGMENT_METRES;
        const map_line_kind_t fallback = i <= 1 + count / 50 ? MAP_LINE_START : MAP_LINE_ROAD;
        road_cursor_advance(&centreline, setup, 0);
        if (i % (1 + count / MAP_LINES) != 0)
            continue;
        line = (editor_map_line_t){
            {line.to[0], line.to[1]},
            {(double)centreline.position[0] / METRE, (double)centreline.position[2] / METRE},
            middle_m > from_m && middle_m < to_m ? MAP_LINE_CARET : fallback};
        bytes_add(&editor->map_lines, &line, sizeof line);
    }
    snprintf(editor->status, sizeof editor->status, "from %.0f to %.0f m of %d m", from_m, to_m,
             (int)count * SEGMENT_METRES);
}

static void put_car(state_t *state, const setup_t *setup, double metres)
{
    const int32_t last = setup->track.stages[setup->event.stage].segment_count - 1;
    state->road.cars[0].body.distance = (length_t)(fmin(metres, last * SEGMENT_METRES) * METRE);
    state->cars[0].timing.sector = 1;
}

/* It waits at the start of the section, and then glides through it, again and again. */
static void place_preview_car(const editor_t *editor, const setup_t *setup, state_t *state,
                              double since_s)
{
    const double from_m = metres_to(editor, 0);
    const double glide_s = (metres_to(editor, 1) - from_m) / GLIDE_METRES_PER_SECOND;
    put_car(state, setup,
            from_m + GLIDE_METRES_PER_SECOND * fmax(fmod(since_s, glide_s + 1) - 1, 0));
}

static void place_test_car(const editor_t *editor, const setup_t *setup, state_t *state)
{
    if (metres_to(editor, 0) > RUN_UP_METRES)
        put_car(state, setup, metres_to(editor, 0) - RUN_UP_METRES);
}

const track_ops_t road_track_ops = {ROW_COUNT,         ROW_FIRST_PROPERTY, on_load, format_row,
                                    apply_actions,     apply_text,         NULL,    describe,
                                    place_preview_car, place_test_car};
