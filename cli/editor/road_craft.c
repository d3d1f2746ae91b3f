/* Editing a road track, a section of a stage at a time. */
#include "cli/editor/craft.h"
#include "cli/editor/sections.h"
#include "engine/math/fixed.h"
#include "engine/race/pose.h"
#include "formats/io/text.h"

#include <math.h>

enum {
    ROW_STAGE,
    ROW_THEME,
    ROW_SECTION,
    ROW_FIRST_TRAIT,
    ROW_ADD_SECTION = ROW_FIRST_TRAIT + TRAIT_COUNT,
    ROW_ADD_STAGE,
    ROW_STAGE_NAME,
    ROW_NAME,
    ROW_COUNT
};

enum { RUN_UP_METRES = 240, GLIDE_METRES_PER_SECOND = 60, PLAN_LINES = 600 };

static json_t *stage_at(json_t *outline, caret_t caret)
{
    return json_array_get(outline_list(outline, "stages"), (size_t)caret.stage);
}

static json_t *road_at(json_t *outline, caret_t caret)
{
    return outline_list(stage_at(outline, caret), "road");
}

static int32_t count_of(const json_t *list)
{
    return (int32_t)json_array_size(list);
}

static const char *name_of(const json_t *holder)
{
    return json_string_value(json_object_get(holder, "name"));
}

static void keep_caret(caret_t *caret, json_t *outline)
{
    caret->stage = clamp32(caret->stage, 0, count_of(outline_list(outline, "stages")) - 1);
    caret->index = clamp32(caret->index, 0, count_of(road_at(outline, *caret)) - 1);
}

/* Lone values are made lists at once, or looking at one later would count as a change. */
static void survey(editor_t *editor)
{
    for (caret_t each = {0}; stage_at(editor->outline, each) != NULL; each.stage++)
        road_at(editor->outline, each);
    keep_caret(&editor->caret, editor->outline);
}

static section_place_t place_at(json_t *outline, caret_t caret)
{
    return (section_place_t){outline, road_at(outline, caret), (size_t)caret.index};
}

static line_t line_of(const editor_t *editor, int32_t row)
{
    json_t *outline = editor->outline;
    const caret_t caret = editor->caret;
    const json_t *stage = stage_at(outline, caret);
    switch (row) {
    case ROW_STAGE:
        return craft_line("stage", LINE_CHOICE, "%d %s", (int)caret.stage + 1, name_of(stage));
    case ROW_THEME:
        return craft_line("theme", LINE_CHOICE, "%s", craft_theme(stage));
    case ROW_SECTION:
        return craft_line("section", LINE_CHOICE, "%d of %d", (int)caret.index + 1,
                          (int)count_of(road_at(outline, caret)));
    case ROW_ADD_SECTION:
        return (line_t){"add a section", .kind = LINE_BUTTON};
    case ROW_ADD_STAGE:
        return (line_t){"add a stage", .kind = LINE_BUTTON};
    case ROW_STAGE_NAME:
        return craft_line("stage name", LINE_TEXT, "%s", name_of(stage));
    case ROW_NAME:
        return craft_line("track name", LINE_TEXT, "%s", name_of(outline));
    default:
        return section_line(place_at(outline, caret), (trait_t)(row - ROW_FIRST_TRAIT));
    }
}

static void turn(editor_t *editor, json_t *outline, int32_t way)
{
    caret_t *caret = &editor->caret;
    if (editor->row == ROW_STAGE)
        *caret =
            (caret_t){craft_turn(caret->stage, way, count_of(outline_list(outline, "stages"))), 0};
    else if (editor->row == ROW_THEME)
        craft_turn_theme(stage_at(outline, *caret), way);
    else if (editor->row == ROW_SECTION)
        caret->index = craft_turn(caret->index, way, count_of(road_at(outline, *caret)));
    else if (editor->row < ROW_ADD_SECTION)
        section_turn(place_at(outline, *caret), (trait_t)(editor->row - ROW_FIRST_TRAIT), way);
}

static bool has_stage_named(const json_t *stages, const char *name)
{
    bool has = false;
    for (size_t i = 0; i < json_array_size(stages); i++)
        has |= text_names_match(name_of(json_array_get(stages, i)), name);
    return has;
}

/* It comes after the present one, and takes over where that led. */
static void add_stage(caret_t *caret, json_t *outline)
{
    json_t *stages = outline_list(outline, "stages");
    json_t *before = stage_at(outline, *caret);
    char name[sizeof "Stage -2147483648"];
    int number = count_of(stages);
    do
        snprintf(name, sizeof name, "Stage %d", ++number);
    while (has_stage_named(stages, name));
    json_t *stage = json_pack("{s:s, s:s, s:O*, s:[o]}", "name", name, "theme", craft_theme(before),
                              "next", json_object_get(before, "next"), "road", section_new());
    json_object_del(before, "next");
    *caret = (caret_t){caret->stage + 1, 0};
    json_array_insert_new(stages, (size_t)caret->stage, stage);
}

/* The name on one side of a stage's `next`, if that is of the stage `name`. */
static json_t *lead_to(const json_t *stage, size_t side, const char *name)
{
    json_t *next = json_object_get(stage, "next");
    json_t *lead = json_is_array(next) ? json_array_get(next, side) : next;
    return lead != NULL && text_names_match(json_string_value(lead), name) ? lead : NULL;
}

/* Each stage that leads to one by name is given another name in its place. */
static void lead_elsewhere(const json_t *stages, const char *from, const char *to)
{
    for (size_t i = 0; i < json_array_size(stages); i++) {
        for (size_t side = 0; side < 2; side++) {
            json_t *lead = lead_to(json_array_get(stages, i), side, from);
            if (lead != NULL)
                json_string_set(lead, to);
        }
    }
}

static bool can_go(const json_t *stages, const json_t *stage, fault_t *remark)
{
    for (size_t i = 0; i < json_array_size(stages); i++) {
        const json_t *other = json_array_get(stages, i);
        if (other != stage && (lead_to(other, 0, name_of(stage)) != NULL ||
                               lead_to(other, 1, name_of(stage)) != NULL))
            return FAIL(remark, "%s leads here; first change its 'next' in the file",
                        name_of(other));
    }
    return true;
}

static void remove_part(editor_t *editor, json_t *outline)
{
    caret_t *caret = &editor->caret;
    json_t *list =
        editor->row == ROW_STAGE ? outline_list(outline, "stages") : road_at(outline, *caret);
    int32_t *index = editor->row == ROW_STAGE ? &caret->stage : &caret->index;
    json_t *stage = stage_at(outline, *caret);
    json_t *before = json_array_get(list, (size_t)caret->stage - 1);
    if (count_of(list) == 1) {
        fault_set(&editor->remark, VERDICT_ERROR, "the last %s stays",
                  editor->row == ROW_STAGE ? "stage" : "section");
        return;
    }
    if (editor->row == ROW_STAGE && !can_go(list, stage, &editor->remark))
        return;
    /* The stage before, if it led here just by coming before, now leads where this one did. */
    if (editor->row == ROW_STAGE && before != NULL && json_object_get(before, "next") == NULL &&
        json_object_get(stage, "next") != NULL)
        json_object_set(before, "next", json_object_get(stage, "next"));
    json_array_remove(list, (size_t)(*index)--);
}

static void act(editor_t *editor, json_t *outline, actions_t actions)
{
    const int32_t way = actions_way(actions, ACTION_LEFT, ACTION_RIGHT);
    caret_t *caret = &editor->caret;
    json_t *road = road_at(outline, *caret);
    if (way != 0)
        turn(editor, outline, way);
    else if (actions_have(actions, ACTION_SELECT) && editor->row == ROW_ADD_STAGE)
        add_stage(caret, outline);
    else if (actions_have(actions, ACTION_SELECT) && editor->row >= ROW_SECTION &&
             editor->row <= ROW_ADD_SECTION)
        json_array_insert_new(road, (size_t)++caret->index, section_new());
    else if (actions_have(actions, ACTION_DELETE))
        remove_part(editor, outline);
    else
        caret->index += actions_way(actions, ACTION_STEP_BACK, ACTION_STEP_FORWARD) +
                        count_of(road) * actions_way(actions, ACTION_TO_START, ACTION_TO_END);
    keep_caret(caret, outline);
}

static void take_text(editor_t *editor, json_t *outline)
{
    json_t *holder = editor->row == ROW_NAME ? outline : stage_at(outline, editor->caret);
    if (editor->row == ROW_STAGE_NAME)
        lead_elsewhere(outline_list(outline, "stages"), name_of(holder), editor->typed);
    outline_set_text(holder, "name", editor->typed);
}

static void add_no_offer(const editor_t *editor, json_t *outline)
{
    (void)editor;
    (void)outline;
}

/* From the start of the stage to that of the caret's section, or of one after it. */
static double metres_to(const editor_t *editor, size_t sections_on)
{
    const json_t *road = road_at(editor->outline, editor->caret);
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
    survey_t survey = survey_start(setup);
    plan_line_t line = {0};
    for (int32_t i = 1; i <= count; i++) {
        const double middle_m = (i - 0.5) * SEGMENT_METRES;
        const mark_kind_t usual = i <= 1 + count / 50 ? MARK_START : MARK_ROAD;
        survey_extend(&survey, setup, 0);
        if (i % (1 + count / PLAN_LINES) != 0)
            continue;
        line =
            (plan_line_t){{line.to[0], line.to[1]},
                          {(double)survey.position[0] / METRE, (double)survey.position[2] / METRE},
                          middle_m > from_m && middle_m < to_m ? MARK_CARET : usual};
        bytes_add(&editor->plan, &line, sizeof line);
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
static void pose(const editor_t *editor, const setup_t *setup, state_t *state, double since_s)
{
    const double from_m = metres_to(editor, 0);
    const double glide_s = (metres_to(editor, 1) - from_m) / GLIDE_METRES_PER_SECOND;
    put_car(state, setup,
            from_m + GLIDE_METRES_PER_SECOND * fmax(fmod(since_s, glide_s + 1) - 1, 0));
}

static void run_up(const editor_t *editor, const setup_t *setup, state_t *state)
{
    if (metres_to(editor, 0) > RUN_UP_METRES)
        put_car(state, setup, metres_to(editor, 0) - RUN_UP_METRES);
}

const craft_t road_craft = {ROW_COUNT, ROW_FIRST_TRAIT, survey,   line_of, act,
                            take_text, add_no_offer,    describe, pose,    run_up};
