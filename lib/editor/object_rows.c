/* The road panel's page for a track's own objects: signs, and scenery from OBJ files. */
#include "engine/math/fixed.h"
#include "engine/track/own_objects.h"
#include "formats/io/memory.h"
#include "formats/track/track_name.h"
#include "lib/editor/road_rows.h"
#include "lib/editor/track_text.h"

#include <string.h>

enum { USUAL_HEIGHT_METRES = 6, MAX_STEM_BYTES = 48 };

static int32_t chosen_index(const road_edit_t *edit)
{
    return min32(edit->panel.object, road_list_count(edit->tree, "objects") - 1);
}

/* NULL if there are none, and a change is then refused. */
static json_t *chosen(const road_edit_t *edit)
{
    json_t *object = road_list_item(edit->tree, "objects", chosen_index(edit));
    if (object == NULL && edit->error != NULL)
        fault_set(edit->error, VERDICT_ERROR, "the track has no objects of its own; add one");
    return object;
}

static bool is_sign(const json_t *object)
{
    return json_object_get(object, "words") != NULL;
}

static void place_field(road_edit_t *edit, tree_field_t *field)
{
    const bool is_for_files = strcmp(field->key, "obj") == 0 || strcmp(field->key, "up") == 0;
    const bool is_for_signs = strcmp(field->key, "ink") == 0;
    json_t *object = chosen(edit);
    field->mapping = (is_sign(object) ? is_for_files : is_for_signs) ? NULL : object;
    /* An object takes a height or a scale, and not both. */
    const bool is_height = strcmp(field->key, "height") == 0;
    if (is_height && json_object_get(object, "scale") != NULL)
        field->unset = "by its scale";
    if (edit->error != NULL && (is_height || strcmp(field->key, "scale") == 0))
        json_object_del(object, is_height ? "scale" : "height");
}

static void dim_if_none(road_edit_t *edit, panel_row_t *line)
{
    line->is_dim = chosen(edit) == NULL;
    line->kind = line->is_dim ? PANEL_ROW_BUTTON : line->kind;
}

static void show_place(road_edit_t *edit, panel_row_t *line)
{
    dim_if_none(edit, line);
    if (!line->is_dim)
        road_row_print(line, "%d of %d", (int)chosen_index(edit) + 1,
                       (int)road_list_count(edit->tree, "objects"));
}

static void step_place(road_edit_t *edit, int32_t direction)
{
    if (chosen(edit) != NULL)
        edit->panel.object =
            editor_cycle(chosen_index(edit), direction, road_list_count(edit->tree, "objects"));
}

static void gather_uses(json_t *uses, const json_t *owner, const char *name)
{
    for (int32_t i = 0; i < road_list_count(owner, "scenery"); i++) {
        json_t *row = road_list_item(owner, "scenery", i);
        if (text_names_match(road_text(row, "object"), name))
            json_array_append(uses, row);
    }
}

/* A stage's rows of scenery that are of an object, to be released. */
static json_t *uses_in(const json_t *stage, const json_t *object)
{
    json_t *uses = memory_require(json_array());
    gather_uses(uses, stage, road_text(object, "name"));
    gather_uses(uses, json_object_get(stage, "theme"), road_text(object, "name"));
    for (int32_t i = 0; i < road_list_count(stage, "road"); i++)
        gather_uses(uses, road_list_item(stage, "road", i), road_text(object, "name"));
    return uses;
}

static void show_name(road_edit_t *edit, panel_row_t *line)
{
    dim_if_none(edit, line);
    road_row_print(line, "%s", road_text(chosen(edit), "name"));
}

static void type_name(road_edit_t *edit, const char *name)
{
    for (int32_t i = 0; i < road_list_count(edit->tree, "stages"); i++) {
        json_t *uses = uses_in(road_list_item(edit->tree, "stages", i), chosen(edit));
        for (size_t use = 0; use < json_array_size(uses); use++)
            yaml_tree_set_text(json_array_get(uses, use), "object", name);
        json_decref(uses);
    }
    yaml_tree_set_text(chosen(edit), "name", name);
}

static void remove_object(road_edit_t *edit)
{
    const json_t *object = chosen(edit);
    for (int32_t i = 0; object != NULL && i < road_list_count(edit->tree, "stages"); i++) {
        const json_t *stage = road_list_item(edit->tree, "stages", i);
        json_t *uses = uses_in(stage, object);
        if (json_array_size(uses) > 0)
            fault_set(edit->error, VERDICT_ERROR, "%s has a row of it; first remove that",
                      road_text(stage, "name"));
        json_decref(uses);
    }
    json_array_remove(yaml_tree_list(edit->tree, "objects"), (size_t)chosen_index(edit));
    if (road_list_count(edit->tree, "objects") == 0)
        json_object_del(edit->tree, "objects");
}

/* A list is typed as one text, with a mark between its items. */
static void print_list(panel_row_t *line, const json_t *object, const char *key, const char *mark)
{
    for (int32_t i = 0; i < road_list_count(object, key); i++) {
        const size_t length = strlen(line->value);
        snprintf(line->value + length, sizeof line->value - length, "%s%s", i > 0 ? mark : "",
                 json_string_value(road_list_item(object, key, i)));
    }
}

static json_t *split_list(const char *text, const char *marks)
{
    json_t *items = memory_require(json_array());
    while (*(text += strspn(text, " ")) != '\0') {
        const size_t span = strcspn(text, marks);
        size_t length = span;
        while (length > 0 && text[length - 1] == ' ')
            length--;
        if (length > 0)
            json_array_append_new(items, json_stringn(text, length));
        text += span + (text[span] != '\0');
    }
    return items;
}

static void show_words(road_edit_t *edit, panel_row_t *line)
{
    const json_t *sign = chosen(edit);
    line->is_dim = !is_sign(sign);
    line->kind = line->is_dim ? PANEL_ROW_BUTTON : line->kind;
    print_list(line, sign, "words", "|");
}

static void type_words(road_edit_t *edit, const char *text)
{
    json_object_set_new(chosen(edit), "words", split_list(text, "|"));
}

static void show_collider_size(road_edit_t *edit, panel_row_t *line)
{
    dim_if_none(edit, line);
    print_list(line, chosen(edit), "collider_size", ", ");
}

static void type_collider_size(road_edit_t *edit, const char *text)
{
    json_object_set_new(chosen(edit), "collider_size", split_list(text, ", "));
}

static void erase_collider(road_edit_t *edit)
{
    json_object_del(chosen(edit), "collider");
    json_object_del(chosen(edit), "collider_size");
}

/* Its name is numbered if the stem is taken, even by built-in scenery, which it would replace. */
static json_t *add_object(road_edit_t *edit, const char *stem, const char *key, json_t *value)
{
    track_name_t name = track_name_from_text(stem, strlen(stem));
    for (int number = 2; scenery_rows_know(edit, name.text); number++) {
        char *numbered = memory_format("%.*s %d", MAX_STEM_BYTES, stem, number);
        name = track_name_from_text(numbered, strlen(numbered));
        memory_free(numbered);
    }
    json_t *object = json_pack("{s:s, s:o}", "name", name.text, key, value);
    edit->panel.object = road_list_count(edit->tree, "objects");
    json_array_append_new(yaml_tree_list(edit->tree, "objects"), object);
    return object;
}

static void add_sign(road_edit_t *edit)
{
    add_object(edit, "sign", "words", json_pack("[ss]", "YOUR", "WORDS"));
}

/* One that was not drawn in metres is too large or too small as it is, and so is given a height. */
static void add_file(road_edit_t *edit, const char *path)
{
    json_t *object = add_object(edit, track_name_from_path(path).text, "obj", json_string(path));
    bytes_t text = {0};
    yaml_tree_write(&text, edit->tree);
    if (!track_text_compiles(edit->path, &text, &(fault_t){0}))
        yaml_tree_set_number(object, "height", USUAL_HEIGHT_METRES);
    bytes_free(&text);
}

static void put_in_section(road_edit_t *edit)
{
    if (chosen(edit) == NULL)
        return;
    edit->panel.page = ROAD_PAGE_SECTION_SCENERY;
    edit->panel.scenery_row = INT32_MAX;
    scenery_rows_add(edit, road_text(chosen(edit), "name"));
}

static const char *const ups[] = {"y", "z", NULL};
static const char *const placings[] = {"fixed", "mirrored", "varied", "spanning", NULL};
static const char *const colliders[] = {"solid", "soft", "barrier", "none", NULL};

static const road_row_t rows[] = {
    {"back", .opens = ROAD_PAGE_SECTION},
    {"add a sign", .press = add_sign},
    {"add OBJ file", PANEL_ROW_TEXT, .type = add_file,
     .advice = "type its path from the track's folder, such as models/silo.obj"},
    {"object", PANEL_ROW_CHOICE, .show = show_place, step_place, .erase = remove_object},
    {"put it here", .show = dim_if_none, .press = put_in_section,
     .advice = "adds a row of it to this section's scenery"},
    {"name", PANEL_ROW_TEXT, .show = show_name, .type = type_name},
    {"words", PANEL_ROW_TEXT, .show = show_words, .type = type_words,
     .advice = "up to four lines, with a bar between them"},
    {"file", PANEL_ROW_TEXT, .field = {.key = "obj"}},
    {"paint", PANEL_ROW_TEXT, .field = {.key = "paint"}, .advice = "a colour, such as #d8202a"},
    {"ink", PANEL_ROW_TEXT, .field = {.key = "ink"}, .advice = "a colour, such as #d8202a"},
    {"height", PANEL_ROW_CHOICE,
     .field = {"height", .fallback = USUAL_HEIGHT_METRES, 0.5, 0.5, MAX_OBJECT_METRES, " m",
               .unset = "as drawn"}},
    {"scale", PANEL_ROW_TEXT, .field = {.key = "scale"},
     .advice = "in place of a height: 0.01 for a file in centimetres"},
    {"up", PANEL_ROW_CHOICE, .field = {"up", .choices = ups, "y"}},
    {"turn", PANEL_ROW_CHOICE, .field = {"turn", .step = 15, -360, 360, " degrees"}},
    {"lift", PANEL_ROW_CHOICE,
     .field = {"lift", .step = 0.5, -MAX_OBJECT_METRES, MAX_OBJECT_METRES, " m"}},
    {"placing", PANEL_ROW_CHOICE, .field = {"placing", .choices = placings, "fixed"}},
    {"collider", PANEL_ROW_CHOICE,
     .field = {"collider", .choices = colliders, .unset = "by its shape"}, .erase = erase_collider},
    {"collider size", PANEL_ROW_TEXT, .show = show_collider_size, .type = type_collider_size,
     .advice = "its width and depth in metres, such as 2, 1"},
    {"remove object", .show = dim_if_none, .press = remove_object},
};

const road_page_t objects_page = {rows, COUNT_OF(rows), .place_field = place_field};
