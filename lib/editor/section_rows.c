/* The road panel's first page: the caret's section, and the ways to the other pages. */
#include "formats/road_track/road_file.h"
#include "lib/editor/road_rows.h"

#include <string.h>

enum { STRAIGHT = 1, SHAPE_COUNT = 3, GENTLE_RADIUS_METRES = 600 };

static const char *const shapes[SHAPE_COUNT] = {"left", "straight", "right"};

json_t *section_new(void)
{
    return json_pack("{s:s}", shapes[STRAIGHT], "240");
}

static int32_t shape_of(const json_t *section)
{
    int32_t shape = 0;
    while (shape < SHAPE_COUNT - 1 && json_object_get(section, shapes[shape]) == NULL)
        shape++;
    return shape;
}

double section_metres(const json_t *section)
{
    return yaml_tree_number(section, shapes[shape_of(section)], 0);
}

static double width_before(const road_edit_t *edit)
{
    double width = yaml_tree_number(edit->tree, "width", DEFAULT_WIDTH_METRES);
    for (int32_t i = 0; i < edit->caret.index; i++)
        width = yaml_tree_number(road_list_item(road_stage(edit), "road", i), "width", width);
    return width;
}

static void place_field(road_edit_t *edit, tree_field_t *field)
{
    json_t *section = road_section(edit);
    field->mapping = section;
    if (strcmp(field->key, "width") == 0) {
        field->fallback = width_before(edit);
    } else if (strcmp(field->key, "length") == 0) {
        field->key = shapes[shape_of(section)];
    } else if (strcmp(field->key, "radius") == 0) {
        field->mapping = shape_of(section) != STRAIGHT ? section : NULL;
        if (yaml_tree_number(section, field->key, field->fallback) >= GENTLE_RADIUS_METRES)
            field->step = 100;
    }
}

static void show_shape(road_edit_t *edit, panel_row_t *line)
{
    road_row_print(line, "%s", shapes[shape_of(road_section(edit))]);
}

/* The shape stays the first key, where a reader of the file looks for it. */
static void step_shape(road_edit_t *edit, int32_t direction)
{
    json_t *section = road_section(edit);
    const int32_t old = shape_of(section);
    const int32_t shape = old + direction;
    if (shape < 0 || shape >= SHAPE_COUNT) {
        fault_set(edit->error, VERDICT_ERROR, "for a tighter bend, lessen the radius");
        return;
    }
    json_t *turned = json_pack("{s:O}", shapes[shape], json_object_get(section, shapes[old]));
    json_object_del(section, shapes[old]);
    json_object_update(turned, section);
    json_object_clear(section);
    json_object_update_new(section, turned);
    if (shape == STRAIGHT)
        json_object_del(section, "radius");
}

static void show_place(road_edit_t *edit, panel_row_t *line)
{
    road_row_print(line, "%d of %d", (int)edit->caret.index + 1,
                   (int)road_list_count(road_stage(edit), "road"));
}

static void step_place(road_edit_t *edit, int32_t direction)
{
    edit->caret.index =
        editor_cycle(edit->caret.index, direction, road_list_count(road_stage(edit), "road"));
}

static void add_section(road_edit_t *edit)
{
    json_array_insert_new(yaml_tree_list(road_stage(edit), "road"), (size_t)++edit->caret.index,
                          section_new());
}

static void remove_section(road_edit_t *edit)
{
    if (road_list_count(road_stage(edit), "road") == 1)
        fault_set(edit->error, VERDICT_ERROR, "the last section stays");
    else
        json_array_remove(yaml_tree_list(road_stage(edit), "road"), (size_t)edit->caret.index--);
}

static void move_section(road_edit_t *edit, int32_t direction)
{
    road_list_move(yaml_tree_list(road_stage(edit), "road"), &edit->caret.index, direction,
                   "section", edit->error);
}

static void show_object_count(road_edit_t *edit, panel_row_t *line)
{
    road_row_print(line, "%d", (int)road_list_count(edit->tree, "objects"));
}

#define OF_SECTION .kind = PANEL_ROW_CHOICE, .press = add_section, .erase = remove_section
#define WIDTHS .step = 1, MIN_WIDTH_METRES, MAX_WIDTH_METRES, " m"

static const road_row_t rows[] = {
    {"stage", PANEL_ROW_CHOICE, .show = stage_row_show, stage_row_step, .erase = stage_row_remove},
    {"theme", PANEL_ROW_CHOICE, .show = theme_row_show, theme_row_step},
    {"section", OF_SECTION, .show = show_place, step_place},
    {"shape", OF_SECTION, .show = show_shape, step_shape},
    {"length", OF_SECTION,
     .field = {"length", .step = 40, SEGMENT_METRES, MAX_STAGE_SEGMENTS *SEGMENT_METRES, " m"}},
    {"radius", OF_SECTION,
     .field = {"radius", .fallback = DEFAULT_RADIUS_METRES, 20, MIN_RADIUS_METRES, 100000, " m"}},
    {"climb", OF_SECTION, .field = {"climb", .step = 2, -9000, 9000, " m"}},
    {"hump", OF_SECTION, .field = {"hump", .step = 1, -9000, 9000, " m"}},
    {"width", OF_SECTION, .field = {"width", WIDTHS}},
    {"chevrons", OF_SECTION,
     .field = {"chevrons", .choices = (const char *const[]){"yes", "no", NULL},
               .unset = "if tight"}},
    {"scenery...", .show = scenery_row_show_section_count, .opens = ROAD_PAGE_SECTION_SCENERY,
     .advice = "rows of scenery for this section alone, beside the stage's"},
    {"move section", PANEL_ROW_CHOICE, .show = show_place, move_section,
     .advice = "changes places with the section before or after"},
    {"add a section", .press = add_section, .erase = remove_section},
    {"remove section", .press = remove_section},
    {"add a stage", .press = stage_row_add, .advice = "it comes after this one"},
    {"add a fork", .press = stage_row_add_fork, .shows_fork = true,
     .advice = "ends this stage in a fork, with a new stage on each side"},
    {"this stage...", .opens = ROAD_PAGE_STAGE,
     .advice = "its name, time, theme and scenery, and where it leads"},
    {"own objects...", .show = show_object_count, .opens = ROAD_PAGE_OBJECTS,
     .advice = "signs with your words, and scenery from OBJ files"},
    {"track width", PANEL_ROW_CHOICE, .field = {"width", .fallback = DEFAULT_WIDTH_METRES, WIDTHS},
     .is_of_track = true},
    {"track name", PANEL_ROW_TEXT, .field = {.key = "name"}, .is_of_track = true},
};

const road_page_t section_page = {rows, COUNT_OF(rows), .place_field = place_field};
