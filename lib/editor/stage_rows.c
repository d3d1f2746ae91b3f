/* The road panel's page for the caret's stage: its name, its time, and where it leads. */
#include "formats/io/user_text.h"
#include "formats/road_track/road_file.h"
#include "lib/editor/road_rows.h"
#include "lib/editor/stage_links.h"

#include <math.h>

static json_t *stages_of(const road_edit_t *edit)
{
    return json_object_get(edit->tree, "stages");
}

static stage_link_t link_of(const road_edit_t *edit)
{
    return stage_link_read(stages_of(edit), (size_t)edit->caret.stage);
}

void stage_row_show(road_edit_t *edit, panel_row_t *line)
{
    road_row_print(line, "%d %s", (int)edit->caret.stage + 1, road_text(road_stage(edit), "name"));
}

void stage_row_step(road_edit_t *edit, int32_t direction)
{
    edit->caret = (caret_t){
        editor_cycle(edit->caret.stage, direction, road_list_count(edit->tree, "stages")), 0};
}

static bool has_stage_named(const json_t *stages, const char *name)
{
    bool has = false;
    for (size_t i = 0; i < json_array_size(stages); i++)
        has |= text_names_match(road_text(json_array_get(stages, i), "name"), name);
    return has;
}

/* It has the caret's theme, and the first free number after `*number`. */
static json_t *stage_new(const road_edit_t *edit, int *number)
{
    char name[sizeof "Stage -2147483648"];
    do
        snprintf(name, sizeof name, "Stage %d", ++*number);
    while (has_stage_named(stages_of(edit), name));
    return json_pack("{s:s, s:o*, s:[o]}", "name", name, "theme",
                     json_deep_copy(json_object_get(road_stage(edit), "theme")), "road",
                     section_new());
}

void stage_row_add(road_edit_t *edit)
{
    int number = road_list_count(edit->tree, "stages");
    stages_insert(stages_of(edit), (size_t)edit->caret.stage, stage_new(edit, &number),
                  edit->error);
    edit->caret = (caret_t){edit->caret.stage + 1, 0};
}

void stage_row_add_fork(road_edit_t *edit)
{
    int number = road_list_count(edit->tree, "stages");
    json_t *left = stage_new(edit, &number);
    json_t *right = stage_new(edit, &number);
    stages_insert_fork(stages_of(edit), (size_t)edit->caret.stage, left, right, edit->error);
}

void stage_row_remove(road_edit_t *edit)
{
    stages_remove(stages_of(edit), (size_t)edit->caret.stage, edit->error);
    edit->caret = (caret_t){edit->caret.stage - 1, 0};
}

static void remove_fork(road_edit_t *edit)
{
    stages_remove_fork(stages_of(edit), (size_t)edit->caret.stage, edit->error);
}

static void show_name(road_edit_t *edit, panel_row_t *line)
{
    road_row_print(line, "%s", road_text(road_stage(edit), "name"));
}

static void type_name(road_edit_t *edit, const char *name)
{
    stages_rename(stages_of(edit), (size_t)edit->caret.stage, name);
}

static void show_left(road_edit_t *edit, panel_row_t *line)
{
    const stage_link_t link = link_of(edit);
    line->label = stage_link_forks(link) ? "left to" : line->label;
    road_row_print(line, "%s", link.to[0] != NULL ? road_text(link.to[0], "name") : "the goal");
}

static void show_right(road_edit_t *edit, panel_row_t *line)
{
    const stage_link_t link = link_of(edit);
    road_row_print(line, "%s", stage_link_forks(link) ? road_text(link.to[1], "name") : "no fork");
}

/* Goes round the later stages and NULL, passing over `other`, and over NULL unless it may be. */
static json_t *next_later_stage(const road_edit_t *edit, const json_t *from, int32_t direction,
                                const json_t *other, bool may_be_null)
{
    const int32_t first = edit->caret.stage + 1;
    const int32_t count = road_list_count(edit->tree, "stages") - first + 1;
    int32_t choice = 0;
    while (road_list_item(edit->tree, "stages", first + choice) != from)
        choice++;
    for (;;) {
        choice = editor_cycle(choice, direction, count);
        json_t *stage = road_list_item(edit->tree, "stages", first + choice);
        if (stage == from)
            fault_set(edit->error, VERDICT_ERROR,
                      "a stage leads only to later ones, and there is no other; add a stage or a "
                      "fork");
        if (stage == from || (stage != NULL ? stage != other : may_be_null))
            return stage;
    }
}

static void step_left(road_edit_t *edit, int32_t direction)
{
    stage_link_t link = link_of(edit);
    const bool forks = stage_link_forks(link);
    link.to[0] = next_later_stage(edit, link.to[0], direction, forks ? link.to[1] : NULL, !forks);
    link.to[1] = forks ? link.to[1] : link.to[0];
    stage_link_write(stages_of(edit), (size_t)edit->caret.stage, link);
}

static void step_right(road_edit_t *edit, int32_t direction)
{
    stage_link_t link = link_of(edit);
    if (link.to[0] == NULL) {
        fault_set(edit->error, VERDICT_ERROR, "a fork needs a stage on each side; add a fork");
        return;
    }
    json_t *right = next_later_stage(edit, stage_link_forks(link) ? link.to[1] : NULL, direction,
                                     link.to[0], true);
    link.to[1] = right != NULL ? right : link.to[0];
    stage_link_write(stages_of(edit), (size_t)edit->caret.stage, link);
}

static void show_if_forked(road_edit_t *edit, panel_row_t *line)
{
    line->is_dim = !stage_link_forks(link_of(edit));
}

static void swap_sides(road_edit_t *edit)
{
    const stage_link_t link = link_of(edit);
    if (!stage_link_forks(link))
        fault_set(edit->error, VERDICT_ERROR, "this stage ends in no fork");
    stage_link_write(stages_of(edit), (size_t)edit->caret.stage,
                     (stage_link_t){{link.to[1], link.to[0]}});
}

/* The only field is the time, which steps from about what the stage would be given. */
static void place_field(road_edit_t *edit, tree_field_t *field)
{
    double metres = 0;
    field->mapping = road_stage(edit);
    for (int32_t i = 0; i < road_list_count(field->mapping, "road"); i++)
        metres += section_metres(road_list_item(field->mapping, "road", i));
    field->fallback = floor(metres / PAR_METRES_PER_SECOND) + PAR_EXTRA_SECONDS;
}

static const road_row_t rows[] = {
    {"back", .opens = ROAD_PAGE_SECTION},
    {"stage", PANEL_ROW_CHOICE, .show = stage_row_show, stage_row_step, .erase = stage_row_remove},
    {"stage name", PANEL_ROW_TEXT, .show = show_name, .type = type_name},
    {"time", PANEL_ROW_CHOICE,
     .field = {"time", .step = 1, 1, MAX_STAGE_SECONDS, " s", .unset = "by its length"},
     .advice = "what it adds to the countdown; Backspace gives the usual"},
    {"leads to", PANEL_ROW_CHOICE, .show = show_left, step_left, .shows_fork = true},
    {"right to", PANEL_ROW_CHOICE, .show = show_right, step_right, .shows_fork = true},
    {"add a fork", .press = stage_row_add_fork, .shows_fork = true,
     .advice = "ends this stage in a fork, with a new stage on each side"},
    {"swap its sides", .show = show_if_forked, .press = swap_sides, .shows_fork = true},
    {"remove fork", .show = show_if_forked, .press = remove_fork, .shows_fork = true,
     .advice = "keeps the left way, and removes the stages that only the right one comes to"},
    {"theme...", .show = theme_row_show, .opens = ROAD_PAGE_THEME,
     .advice = "the skyline, the weather and the colours"},
    {"scenery...", .show = scenery_row_show_stage_count, .opens = ROAD_PAGE_STAGE_SCENERY,
     .advice = "rows of scenery for the whole stage"},
    {"add a stage", .press = stage_row_add, .advice = "it comes after this one"},
    {"remove stage", .press = stage_row_remove},
};

const road_page_t stage_page = {rows, COUNT_OF(rows), .place_field = place_field};
