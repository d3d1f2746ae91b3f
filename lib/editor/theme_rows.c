/* The road panel's page for a stage's changes to its theme. */
#include "engine/art/theme.h"
#include "formats/road_track/theme.h"
#include "lib/editor/road_rows.h"

#define COLOUR_NAME(constant, name) name,

static const char *const colour_names[] = {THEME_COLOURS(COLOUR_NAME)};
static const char *const skylines[] = {"none",      "mountains", "peaks", "hills",
                                       "dunes",     "mesas",     "city",  "forest",
                                       "volcanoes", "islands",   NULL};
static const char *const suns[] = {"none", "sun", "moon", NULL};
static const char *const waters[] = {"none", "left", "right", "both", NULL};

void theme_row_show(road_edit_t *edit, panel_row_t *line)
{
    const json_t *theme = json_object_get(road_stage(edit), "theme");
    const bool is_changed = json_object_size(theme) > (json_object_get(theme, "base") != NULL);
    road_row_print(line, "%s%s", editor_theme_name(road_stage(edit)), is_changed ? " +" : "");
}

void theme_row_step(road_edit_t *edit, int32_t direction)
{
    editor_cycle_theme(road_stage(edit), direction);
}

/* For a change, a theme that is only a name is first made a mapping. */
static json_t *changes_of(road_edit_t *edit)
{
    json_t *stage = road_stage(edit);
    if (!json_is_object(json_object_get(stage, "theme")) && edit->error != NULL)
        json_object_set_new(stage, "theme", json_pack("{s:s}", "base", editor_theme_name(stage)));
    return json_is_object(json_object_get(stage, "theme")) ? json_object_get(stage, "theme")
                                                           : json_null();
}

/* One that is left with no changes goes back to a name. */
static void tidy(road_edit_t *edit)
{
    json_t *theme = json_object_get(road_stage(edit), "theme");
    if (json_object_size(json_object_get(theme, "colours")) == 0)
        json_object_del(theme, "colours");
    if (json_object_size(theme) == 1 && json_object_get(theme, "base") != NULL)
        json_object_set(road_stage(edit), "theme", json_object_get(theme, "base"));
}

static void place_field(road_edit_t *edit, tree_field_t *field)
{
    json_t *base = road_base_theme(road_stage(edit));
    field->mapping = changes_of(edit);
    field->fallback = yaml_tree_number(base, field->key, field->fallback);
    if (field->choices != NULL) {
        const int usual = text_find_name(field->choices, road_text(base, field->key));
        field->usual = field->choices[usual >= 0 ? usual : 0];
    }
    json_decref(base);
}

static void show_colour_name(road_edit_t *edit, panel_row_t *line)
{
    road_row_print(line, "%s", colour_names[edit->panel.colour]);
}

static void step_colour_name(road_edit_t *edit, int32_t direction)
{
    edit->panel.colour = editor_cycle(edit->panel.colour, direction, THEME_COLOUR_COUNT);
}

static void show_colour(road_edit_t *edit, panel_row_t *line)
{
    json_t *base = road_base_theme(road_stage(edit));
    const char *name = colour_names[edit->panel.colour];
    const char *own = road_text(json_object_get(changes_of(edit), "colours"), name);
    road_row_print(line, "%s",
                   *own != '\0' ? own : road_text(json_object_get(base, "colours"), name));
    json_decref(base);
}

static void type_colour(road_edit_t *edit, const char *text)
{
    json_t *theme = changes_of(edit);
    if (json_object_get(theme, "colours") == NULL)
        json_object_set_new(theme, "colours", json_object());
    yaml_tree_set_text(json_object_get(theme, "colours"), colour_names[edit->panel.colour], text);
}

static void reset_colour(road_edit_t *edit)
{
    json_object_del(json_object_get(changes_of(edit), "colours"), colour_names[edit->panel.colour]);
    tidy(edit);
}

#define CHANGE(...) \
    PANEL_ROW_CHOICE, .field = {__VA_ARGS__}, .advice = "Backspace gives the theme's own"
#define SHARE .step = 5, 0, 100, "%"

static const road_row_t rows[] = {
    {"back", .opens = ROAD_PAGE_STAGE},
    {"theme", PANEL_ROW_CHOICE, .show = theme_row_show, theme_row_step},
    {"far skyline", CHANGE("far", .choices = skylines)},
    {"near skyline", CHANGE("near", .choices = skylines)},
    {"sun", CHANGE("sun", .choices = suns)},
    {"sun height", CHANGE("sun_height", SHARE)},
    {"clouds", CHANGE("clouds", SHARE)},
    {"haze", CHANGE("haze", SHARE)},
    {"stars", CHANGE("stars", SHARE)},
    {"water", CHANGE("water", .choices = waters)},
    {"verge", CHANGE("verge", .fallback = DEFAULT_VERGE_METRES, 1, MIN_VERGE_METRES,
                     MAX_VERGE_METRES, " m")},
    {"colour of", PANEL_ROW_CHOICE, .show = show_colour_name, step_colour_name,
     .erase = reset_colour, .advice = "Backspace gives the theme's own"},
    {"colour", PANEL_ROW_TEXT, .show = show_colour, .type = type_colour,
     .advice = "six hex digits, such as #d8202a"},
};

const road_page_t theme_page = {rows, COUNT_OF(rows), place_field, tidy};
