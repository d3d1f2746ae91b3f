#include "lib/editor/section_rows.h"

#include "engine/art/catalogue.h"
#include "engine/math/fixed.h"
#include "formats/io/user_text.h"
#include "formats/road_track/road_file.h"
#include "formats/road_track/theme.h"
#include "lib/editor/track_ops.h"

#include <math.h>

enum { STRAIGHT = 1, SHAPE_COUNT = 3, SIDE_COUNT = 3, DEFAULT_OFFSET_METRES = 3 };

static const char *const shapes[SHAPE_COUNT] = {"left", "straight", "right"};
static const char *const sides[SIDE_COUNT + 1] = {"both", "left", "right", NULL};

/* All but the key is for a property that is a number of metres. */
typedef struct {
    const char *key;
    double fallback, step, low, high;
    json_t *mapping; /* NULL if the section cannot have it just now */
} number_field_t;

static const number_field_t fields[PROPERTY_COUNT] = {
    {.key = "shape"},
    {"length", 0, 40, SEGMENT_METRES, .high = MAX_STAGE_SEGMENTS * SEGMENT_METRES},
    {"radius", DEFAULT_RADIUS_METRES, 20, MIN_RADIUS_METRES, .high = 100000},
    {"climb", 0, 2, -9000, .high = 9000},
    {"hump", 0, 1, -9000, .high = 9000},
    {"width", 0, 1, MIN_WIDTH_METRES, .high = MAX_WIDTH_METRES},
    {.key = "scenery"},
    {.key = "side"},
    {"every", 4 * SEGMENT_METRES, SEGMENT_METRES, SEGMENT_METRES, .high = 60000},
    {"offset", DEFAULT_OFFSET_METRES, 1, 0, .high = MAX_SCENERY_METRES},
};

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

static json_t *section_at(section_ref_t place)
{
    return json_array_get(place.road, place.index);
}

/* Or NULL. */
static json_t *first_row(const json_t *section)
{
    json_t *rows = json_object_get(section, "scenery");
    return json_is_object(rows) ? rows : json_array_get(rows, 0);
}

static int32_t art_of(const json_t *row)
{
    const char *name = json_string_value(json_object_get(row, "object"));
    int32_t art = ART_COUNT - 1;
    while (art != ART_NONE && (name == NULL || !art_is_scenery(art) ||
                               !text_names_match(art_describe(art)->name, name)))
        art--;
    return art;
}

static double width_before(section_ref_t place)
{
    double width = yaml_tree_number(place.track, "width", DEFAULT_WIDTH_METRES);
    for (size_t i = 0; i < place.index; i++)
        width = yaml_tree_number(json_array_get(place.road, i), "width", width);
    return width;
}

static number_field_t field_of(section_ref_t place, section_property_t property)
{
    json_t *section = section_at(place);
    json_t *row = first_row(section);
    number_field_t field = fields[property];
    field.mapping = property >= PROPERTY_SCENERY ? row : section;
    if (property == PROPERTY_LENGTH)
        field.key = shapes[shape_of(section)];
    if (property == PROPERTY_RADIUS && shape_of(section) == STRAIGHT)
        field.mapping = NULL;
    if (property == PROPERTY_RADIUS && yaml_tree_number(section, field.key, field.fallback) >= 600)
        field.step = 100;
    if (property == PROPERTY_WIDTH)
        field.fallback = width_before(place);
    if (property == PROPERTY_EVERY && art_describe(art_of(row))->collider == COLLIDER_BARRIER)
        field.fallback = SEGMENT_METRES;
    return field;
}

static bool has_sides(const json_t *row)
{
    return row != NULL && art_describe(art_of(row))->role != ROLE_SPAN;
}

static int32_t side_at(const json_t *row)
{
    const char *side = json_string_value(json_object_get(row, "side"));
    return side != NULL ? text_find_name(sides, side) : 0;
}

panel_row_t section_property_row(section_ref_t place, section_property_t property)
{
    const json_t *section = section_at(place);
    const json_t *row = first_row(section);
    const number_field_t field = field_of(place, property);
    const char *label = fields[property].key;
    if (property == PROPERTY_SHAPE)
        return panel_row_format(label, PANEL_ROW_CHOICE, "%s", shapes[shape_of(section)]);
    if (property == PROPERTY_SCENERY)
        return panel_row_format(label, PANEL_ROW_CHOICE, "%s",
                                row != NULL ? art_describe(art_of(row))->name : "only the theme's");
    if (property == PROPERTY_SIDE ? !has_sides(row) : field.mapping == NULL)
        return (panel_row_t){label, .is_dim = true};
    if (property == PROPERTY_SIDE)
        return panel_row_format(label, PANEL_ROW_CHOICE, "%s", sides[side_at(row)]);
    return panel_row_format(label, PANEL_ROW_CHOICE, "%g m",
                            yaml_tree_number(field.mapping, field.key, field.fallback));
}

/* The shape stays the first key, where a reader of the file looks for it. */
static void cycle_shape(json_t *section, int32_t direction)
{
    const int32_t old = shape_of(section);
    const int32_t shape = clamp32(old + direction, 0, SHAPE_COUNT - 1);
    json_t *turned = json_pack("{s:O}", shapes[shape], json_object_get(section, shapes[old]));
    json_object_del(section, shapes[old]);
    json_object_update(turned, section);
    json_object_clear(section);
    json_object_update_new(section, turned);
    if (shape == STRAIGHT)
        json_object_del(section, "radius");
}

static void cycle_scenery(json_t *section, int32_t direction)
{
    json_t *rows = yaml_tree_list(section, "scenery");
    int32_t art = art_of(first_row(section));
    do
        art = editor_cycle(art, direction, ART_COUNT);
    while (art != ART_NONE && !art_is_scenery(art));
    if (json_array_size(rows) == 0)
        json_array_append_new(rows, json_object());
    json_t *row = first_row(section);
    yaml_tree_set_text(row, "object", art_describe(art)->name);
    if (!has_sides(row)) {
        json_object_del(row, "side");
        json_object_del(row, "spread");
    }
    if (art == ART_NONE)
        json_array_remove(rows, 0);
    if (json_array_size(rows) == 0)
        json_object_del(section, "scenery");
}

/* To the next whole step, so that a typed number snaps to the steps. */
static void step_field(number_field_t field, int32_t direction)
{
    const double steps = yaml_tree_number(field.mapping, field.key, field.fallback) / field.step;
    const double wanted = field.step * (direction > 0 ? floor(steps) + 1 : ceil(steps) - 1);
    const double value = fmin(fmax(wanted, field.low), field.high);
    if (value == field.fallback)
        json_object_del(field.mapping, field.key);
    else
        yaml_tree_set_number(field.mapping, field.key, value);
}

void section_property_cycle(section_ref_t place, section_property_t property, int32_t direction)
{
    json_t *section = section_at(place);
    json_t *row = first_row(section);
    if (section_property_row(place, property).is_dim)
        return;
    if (property == PROPERTY_SHAPE)
        cycle_shape(section, direction);
    else if (property == PROPERTY_SCENERY)
        cycle_scenery(section, direction);
    else if (property == PROPERTY_SIDE)
        yaml_tree_set_text(row, "side", sides[editor_cycle(side_at(row), direction, SIDE_COUNT)]);
    else
        step_field(field_of(place, property), direction);
}
