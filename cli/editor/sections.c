#include "cli/editor/sections.h"

#include "cli/editor/craft.h"
#include "engine/art/catalogue.h"
#include "engine/math/fixed.h"
#include "formats/content/look.h"
#include "formats/content/track_file.h"
#include "formats/io/text.h"

#include <math.h>

enum { STRAIGHT = 1, SHAPE_COUNT = 3, SIDE_COUNT = 3, USUAL_OFFSET_METRES = 3 };

static const char *const shapes[SHAPE_COUNT] = {"left", "straight", "right"};
static const char *const sides[SIDE_COUNT + 1] = {"both", "left", "right", NULL};
static const char *const keys[TRAIT_COUNT] = {"shape", "length",  "radius", "climb", "hump",
                                              "width", "scenery", "side",   "every", "offset"};

/* A trait that is a number of metres. */
typedef struct {
    json_t *holder; /* NULL if the section cannot have it just now */
    const char *key;
    double usual, step, low, high;
} dial_t;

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
    return outline_number(section, shapes[shape_of(section)], 0);
}

static json_t *section_at(section_place_t place)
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

static double width_before(section_place_t place)
{
    double width = outline_number(place.track, "width", USUAL_WIDTH_METRES);
    for (size_t i = 0; i < place.index; i++)
        width = outline_number(json_array_get(place.road, i), "width", width);
    return width;
}

static dial_t dial_of(section_place_t place, trait_t trait)
{
    json_t *section = section_at(place);
    json_t *row = first_row(section);
    const bool is_barrier = art_describe(art_of(row))->collider == COLLIDER_BARRIER;
    const double radius = outline_number(section, "radius", USUAL_RADIUS_METRES);
    const char *key = keys[trait];
    switch (trait) {
    case TRAIT_LENGTH:
        return (dial_t){section,        shapes[shape_of(section)],          0, 40,
                        SEGMENT_METRES, MAX_STAGE_SEGMENTS * SEGMENT_METRES};
    case TRAIT_RADIUS:
        return (dial_t){shape_of(section) != STRAIGHT ? section : NULL,
                        key,
                        USUAL_RADIUS_METRES,
                        radius < 600 ? 20 : 100,
                        MIN_RADIUS_METRES,
                        100000};
    case TRAIT_WIDTH:
        return (dial_t){section, key, width_before(place), 1, MIN_WIDTH_METRES, MAX_WIDTH_METRES};
    case TRAIT_EVERY:
        return (dial_t){row,
                        key,
                        is_barrier ? SEGMENT_METRES : 4 * SEGMENT_METRES,
                        SEGMENT_METRES,
                        SEGMENT_METRES,
                        60000};
    case TRAIT_OFFSET:
        return (dial_t){row, key, USUAL_OFFSET_METRES, 1, 0, MAX_SCENERY_METRES};
    default:
        return (dial_t){section, key, 0, trait == TRAIT_CLIMB ? 2 : 1, -9000, 9000};
    }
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

line_t section_line(section_place_t place, trait_t trait)
{
    const json_t *section = section_at(place);
    const json_t *row = first_row(section);
    const dial_t dial = dial_of(place, trait);
    if (trait == TRAIT_SHAPE)
        return craft_line(keys[trait], LINE_CHOICE, "%s", shapes[shape_of(section)]);
    if (trait == TRAIT_SCENERY)
        return craft_line(keys[trait], LINE_CHOICE, "%s",
                          row != NULL ? art_describe(art_of(row))->name : "only the theme's");
    if (trait == TRAIT_SIDE ? !has_sides(row) : dial.holder == NULL)
        return (line_t){keys[trait], .is_dim = true};
    return trait == TRAIT_SIDE ? craft_line(keys[trait], LINE_CHOICE, "%s", sides[side_at(row)])
                               : craft_line(keys[trait], LINE_CHOICE, "%g m",
                                            outline_number(dial.holder, dial.key, dial.usual));
}

/* The shape stays the first key, where a reader of the file looks for it. */
static void turn_shape(json_t *section, int32_t way)
{
    const int32_t old = shape_of(section);
    const int32_t shape = clamp32(old + way, 0, SHAPE_COUNT - 1);
    json_t *turned = json_pack("{s:O}", shapes[shape], json_object_get(section, shapes[old]));
    json_object_del(section, shapes[old]);
    json_object_update(turned, section);
    json_object_clear(section);
    json_object_update_new(section, turned);
    if (shape == STRAIGHT)
        json_object_del(section, "radius");
}

static void turn_scenery(json_t *section, int32_t way)
{
    json_t *rows = outline_list(section, "scenery");
    int32_t art = art_of(first_row(section));
    do
        art = craft_turn(art, way, ART_COUNT);
    while (art != ART_NONE && !art_is_scenery(art));
    if (json_array_size(rows) == 0)
        json_array_append_new(rows, json_object());
    json_t *row = first_row(section);
    outline_set_text(row, "object", art_describe(art)->name);
    if (!has_sides(row)) {
        json_object_del(row, "side");
        json_object_del(row, "spread");
    }
    if (art == ART_NONE)
        json_array_remove(rows, 0);
    if (json_array_size(rows) == 0)
        json_object_del(section, "scenery");
}

/* To the next whole step, so that a number which was typed comes into line. */
static void turn_dial(dial_t dial, int32_t way)
{
    const double steps = outline_number(dial.holder, dial.key, dial.usual) / dial.step;
    const double wanted = dial.step * (way > 0 ? floor(steps) + 1 : ceil(steps) - 1);
    const double value = fmin(fmax(wanted, dial.low), dial.high);
    if (value == dial.usual)
        json_object_del(dial.holder, dial.key);
    else
        outline_set_number(dial.holder, dial.key, value);
}

void section_turn(section_place_t place, trait_t trait, int32_t way)
{
    json_t *section = section_at(place);
    json_t *row = first_row(section);
    if (section_line(place, trait).is_dim)
        return;
    if (trait == TRAIT_SHAPE)
        turn_shape(section, way);
    else if (trait == TRAIT_SCENERY)
        turn_scenery(section, way);
    else if (trait == TRAIT_SIDE)
        outline_set_text(row, "side", sides[craft_turn(side_at(row), way, SIDE_COUNT)]);
    else
        turn_dial(dial_of(place, trait), way);
}
