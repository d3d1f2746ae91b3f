/* The road panel's pages for the rows of scenery of a section, and of a stage. A stage shows its
 * theme's rows, which become its own at the first change. */
#include "engine/art/catalogue.h"
#include "engine/math/fixed.h"
#include "formats/road_track/theme.h"
#include "lib/editor/road_rows.h"

#include <string.h>

enum { DEFAULT_OFFSET_METRES = 3, DEFAULT_SPACING_METRES = 4 * SEGMENT_METRES };
enum { MAX_SPACING_METRES = MAX_STAGE_SEGMENTS * SEGMENT_METRES };

/* The mapping whose `scenery` the page is of; NULL where that is the built-in theme. */
static json_t *owner_of(const road_edit_t *edit, road_page_id_t page)
{
    json_t *stage = road_stage(edit);
    json_t *theme = json_object_get(stage, "theme");
    if (page != ROAD_PAGE_STAGE_SCENERY)
        return road_section(edit);
    if (json_object_get(stage, "scenery") != NULL)
        return stage;
    return json_object_get(theme, "scenery") != NULL ? theme : NULL;
}

/* For reading, and to be released. */
static json_t *borrow_owner(const road_edit_t *edit, road_page_id_t page)
{
    json_t *owner = owner_of(edit, page);
    return owner != NULL ? json_incref(owner) : road_base_theme(road_stage(edit));
}

static int32_t count_rows(const road_edit_t *edit, road_page_id_t page)
{
    json_t *owner = borrow_owner(edit, page);
    const int32_t count = road_list_count(owner, "scenery");
    json_decref(owner);
    return count;
}

/* Also keeps the panel's row inside the list. */
static json_t *rows_to_change(road_edit_t *edit)
{
    if (owner_of(edit, edit->panel.page) == NULL) {
        json_t *base = road_base_theme(road_stage(edit));
        json_object_set(road_stage(edit), "scenery", yaml_tree_list(base, "scenery"));
        json_decref(base);
    }
    json_t *rows = yaml_tree_list(owner_of(edit, edit->panel.page), "scenery");
    edit->panel.scenery_row = min32(edit->panel.scenery_row, (int32_t)json_array_size(rows) - 1);
    return rows;
}

static int32_t chosen_index(const road_edit_t *edit)
{
    return min32(edit->panel.scenery_row, count_rows(edit, edit->panel.page) - 1);
}

/* NULL if there are none. A built-in theme's is kept alive by `edit->borrowed`. */
static json_t *chosen_row(road_edit_t *edit)
{
    if (chosen_index(edit) < 0)
        return NULL;
    if (edit->error != NULL)
        rows_to_change(edit);
    json_decref(edit->borrowed);
    edit->borrowed = borrow_owner(edit, edit->panel.page);
    return road_list_item(edit->borrowed, "scenery", chosen_index(edit));
}

/* ---- The kinds of object: the track's own, and then the catalogue's ---- */

typedef struct {
    const char *name; /* NULL for what is no scenery, or has the name of one of the track's own */
    bool spans, is_barrier;
} object_kind_t;

static int32_t count_kinds(const road_edit_t *edit)
{
    return road_list_count(edit->tree, "objects") + ART_COUNT;
}

static object_kind_t kind_at(const road_edit_t *edit, int32_t index)
{
    const int32_t own_count = road_list_count(edit->tree, "objects");
    const json_t *own = road_list_item(edit->tree, "objects", index);
    if (own != NULL)
        return (object_kind_t){road_text(own, "name"),
                               text_names_match(road_text(own, "placing"), "spanning"),
                               text_names_match(road_text(own, "collider"), "barrier")};
    const art_t *art = art_describe(index - own_count);
    bool is_offered = art_is_scenery(index - own_count);
    for (int32_t i = 0; is_offered && i < own_count; i++)
        is_offered = !text_names_match(road_text(road_list_item(edit->tree, "objects", i), "name"),
                                       art->name);
    return (object_kind_t){is_offered ? art->name : NULL, art->role == ROLE_SPAN,
                           art->collider == COLLIDER_BARRIER};
}

/* -1 if there is none. */
static int32_t kind_named(const road_edit_t *edit, const char *name)
{
    int32_t index = count_kinds(edit) - 1;
    while (index >= 0 && (kind_at(edit, index).name == NULL ||
                          !text_names_match(kind_at(edit, index).name, name)))
        index--;
    return index;
}

static int32_t kind_of(const road_edit_t *edit, const json_t *row)
{
    return max32(kind_named(edit, road_text(row, "object")), 0);
}

bool scenery_rows_know(const road_edit_t *edit, const char *name)
{
    return kind_named(edit, name) >= 0;
}

/* ---- Rows ---- */

static void place_field(road_edit_t *edit, tree_field_t *field)
{
    field->mapping = chosen_row(edit);
    const object_kind_t kind = kind_at(edit, kind_of(edit, field->mapping));
    if (kind.spans && (strcmp(field->key, "side") == 0 || strcmp(field->key, "spread") == 0))
        field->mapping = NULL;
    if (kind.is_barrier && strcmp(field->key, "every") == 0)
        field->fallback = SEGMENT_METRES;
}

static void print_count(panel_row_t *line, int32_t count)
{
    road_row_print(line, count == 1 ? "%d row" : "%d rows", (int)count);
}

void scenery_row_show_section_count(road_edit_t *edit, panel_row_t *line)
{
    print_count(line, count_rows(edit, ROAD_PAGE_SECTION_SCENERY));
}

void scenery_row_show_stage_count(road_edit_t *edit, panel_row_t *line)
{
    if (owner_of(edit, ROAD_PAGE_STAGE_SCENERY) == NULL)
        road_row_print(line, "the theme's");
    else
        print_count(line, count_rows(edit, ROAD_PAGE_STAGE_SCENERY));
}

static bool has_rows(road_edit_t *edit)
{
    if (chosen_index(edit) < 0 && edit->error != NULL)
        fault_set(edit->error, VERDICT_ERROR, "there is no row of scenery here; add one");
    return chosen_index(edit) >= 0;
}

static void dim_if_none(road_edit_t *edit, panel_row_t *line)
{
    line->is_dim = !has_rows(edit);
}

static void show_place(road_edit_t *edit, panel_row_t *line)
{
    dim_if_none(edit, line);
    if (!line->is_dim)
        road_row_print(line, "%d of %d", (int)chosen_index(edit) + 1,
                       (int)count_rows(edit, edit->panel.page));
}

static void step_place(road_edit_t *edit, int32_t direction)
{
    if (has_rows(edit))
        edit->panel.scenery_row =
            editor_cycle(chosen_index(edit), direction, count_rows(edit, edit->panel.page));
}

static void show_object(road_edit_t *edit, panel_row_t *line)
{
    dim_if_none(edit, line);
    road_row_print(line, "%s", road_text(chosen_row(edit), "object"));
}

static void step_object(road_edit_t *edit, int32_t direction)
{
    if (!has_rows(edit))
        return;
    json_t *row = chosen_row(edit);
    int32_t index = kind_of(edit, row);
    do
        index = editor_cycle(index, direction, count_kinds(edit));
    while (kind_at(edit, index).name == NULL);
    yaml_tree_set_text(row, "object", kind_at(edit, index).name);
    if (kind_at(edit, index).spans) {
        json_object_del(row, "side");
        json_object_del(row, "spread");
    }
}

void scenery_rows_add(road_edit_t *edit, const char *object)
{
    json_t *rows = rows_to_change(edit);
    json_array_insert_new(rows, (size_t)++edit->panel.scenery_row,
                          json_pack("{s:s}", "object", object));
}

static void add_row(road_edit_t *edit)
{
    scenery_rows_add(edit, art_describe(ART_PALM)->name);
}

static void move_row(road_edit_t *edit, int32_t direction)
{
    if (!has_rows(edit))
        return;
    json_t *rows = rows_to_change(edit);
    road_list_move(rows, &edit->panel.scenery_row, direction, "row", edit->error);
}

/* A stage keeps an empty list, without which it would have its theme's again. */
static void remove_row(road_edit_t *edit)
{
    if (!has_rows(edit))
        return;
    json_t *rows = rows_to_change(edit);
    json_array_remove(rows, (size_t)edit->panel.scenery_row);
    if (json_array_size(rows) == 0 && edit->panel.page == ROAD_PAGE_SECTION_SCENERY)
        json_object_del(road_section(edit), "scenery");
}

static void dim_if_themes(road_edit_t *edit, panel_row_t *line)
{
    line->is_dim = owner_of(edit, edit->panel.page) == NULL;
}

static void use_themes(road_edit_t *edit)
{
    if (json_object_del(owner_of(edit, edit->panel.page), "scenery") != 0)
        fault_set(edit->error, VERDICT_ERROR, "these are the theme's rows");
}

#define OF_ROW(...) PANEL_ROW_CHOICE, .field = {__VA_ARGS__}

/* clang-format off */
#define SCENERY_ROWS \
    {"row", PANEL_ROW_CHOICE, .show = show_place, step_place, .erase = remove_row}, \
    {"object", PANEL_ROW_CHOICE, .show = show_object, step_object, .erase = remove_row}, \
    {"side", OF_ROW("side", .choices = sides, "both")}, \
    {"every", OF_ROW("every", .fallback = DEFAULT_SPACING_METRES, SEGMENT_METRES, SEGMENT_METRES, \
                     MAX_SPACING_METRES, " m")}, \
    {"first", OF_ROW("first", .step = SEGMENT_METRES, 0, MAX_SPACING_METRES, " m", \
                     .unset = "staggered"), \
     .advice = "where one of them stands, from the start of the stage"}, \
    {"offset", OF_ROW("offset", .fallback = DEFAULT_OFFSET_METRES, 1, 0, MAX_SCENERY_METRES, " m"), \
     .advice = "from the edge of the road"}, \
    {"spread", OF_ROW("spread", .step = 2, 0, MAX_SCENERY_METRES, " m"), \
     .advice = "up to this much further out, at random"}, \
    {"size", OF_ROW("size", .fallback = 100, 10, 10, MAX_SCENERY_PERCENT, "%")}, \
    {"move row", PANEL_ROW_CHOICE, .show = show_place, move_row}, \
    {"add a row", .press = add_row}, \
    {"remove row", .show = dim_if_none, .press = remove_row}
/* clang-format on */

static const char *const sides[] = {"both", "left", "right", NULL};

static const road_row_t section_rows[] = {{"back", .opens = ROAD_PAGE_SECTION}, SCENERY_ROWS};

static const road_row_t stage_rows[] = {
    {"back", .opens = ROAD_PAGE_STAGE},
    SCENERY_ROWS,
    {"use the theme's", .show = dim_if_themes, .press = use_themes},
};

const road_page_t section_scenery_page = {section_rows, COUNT_OF(section_rows),
                                          .place_field = place_field};
const road_page_t stage_scenery_page = {stage_rows, COUNT_OF(stage_rows),
                                        .place_field = place_field};
