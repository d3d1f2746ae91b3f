#include "formats/road_track/theme.h"

#include "engine/art/catalogue.h"
#include "engine/math/fixed.h"
#include "engine/state/road_state.h"
#include "formats/builtin/builtin.h"

#define THEME_NAME(constant, name) name,

enum { UNITS_PER_METRE = METRE / TRACK_UNIT };

static const char *const side_names[] = {"none", "left", "right", "both", NULL};

static uint16_t scaled_units(uint16_t cm, uint16_t size_percent, int32_t max_metres)
{
    return (uint16_t)min32(cm * size_percent / 100 * UNITS_PER_METRE / 100,
                           max_metres * UNITS_PER_METRE);
}

static scenery_row_t row_of(uint16_t art, const art_t *entry, uint16_t size_percent)
{
    /* A barrier's pieces keep their length, so that they still join up. */
    const uint16_t depth_percent = entry->collider == COLLIDER_BARRIER ? 100 : size_percent;
    return (scenery_row_t){
        .art = art,
        .period = 1,
        .size_percent = size_percent,
        .collider = entry->collider,
        .half_width = scaled_units(entry->half_width_cm, size_percent, MAX_SCENERY_METRES),
        .half_depth = scaled_units(entry->half_depth_cm, depth_percent, MAX_COLLIDER_METRES),
    };
}

scenery_row_t scenery_row(uint16_t art, uint16_t size_percent)
{
    return row_of(art, art_describe(art), size_percent);
}

bool art_is_scenery(int32_t id)
{
    return art_describe(id)->role >= ROLE_PROP && art_describe(id)->role <= ROLE_SPAN;
}

static bool is_skyline_or_none(int32_t id)
{
    return id == ART_NONE || art_describe(id)->role == ROLE_SKYLINE;
}

static bool is_sun_or_none(int32_t id)
{
    return id == ART_NONE || art_describe(id)->role == ROLE_SUN;
}

/* A track's own names come first, so that a later version's built-in one changes nothing. */
static bool read_object(uint16_t *art, value_t value, const own_objects_t *objects)
{
    char own_names[MAX_OWN_OBJECTS][TRACK_NAME_WORDS];
    const char *names[MAX_OWN_OBJECTS + ART_COUNT + 1] = {NULL};
    uint16_t ids[MAX_OWN_OBJECTS + ART_COUNT] = {0};
    int32_t count = 0;
    for (; objects != NULL && count < objects->count; count++) {
        track_name_text(own_names[count], objects->items[count].header->name);
        names[count] = own_names[count];
        ids[count] = (uint16_t)(FIRST_OWN_ART + count);
    }
    for (int32_t id = 0; id < ART_COUNT; id++) {
        if (art_is_scenery(id)) {
            names[count] = art_describe(id)->name;
            ids[count++] = (uint16_t)id;
        }
    }
    int index = 0;
    if (!value_choice(value, names, &index))
        return false;
    *art = ids[index];
    return true;
}

static bool read_row(scenery_row_t *row, value_t item, size_t index, const own_objects_t *objects)
{
    static const char *const keys[] = {"object", "side",   "every", "first",
                                       "offset", "spread", "size",  NULL};
    uint16_t art = ART_NONE;
    int side = SIDE_BOTH - 1;
    int32_t size_percent = 100;
    if (!value_has_only(item, keys) || !value_requires(item, "object") ||
        !read_object(&art, value_at(item, "object"), objects) ||
        !value_choice(value_at(item, "side"), side_names + 1, &side) ||
        !value_number(value_at(item, "size"), 10, MAX_SCENERY_PERCENT, 1, &size_percent))
        return false;
    const art_t *entry = objects != NULL && art_is_own(art)
                             ? &objects->items[art - FIRST_OWN_ART].art
                             : art_describe(art);
    *row = row_of(art, entry, (uint16_t)size_percent);

    const bool spans = entry->role == ROLE_SPAN;
    if (spans && (side + 1 != SIDE_BOTH || value_at(item, "spread").node != NULL))
        return REFUSE(item, "%s spans the road, so it takes no side and no spread", entry->name);
    int32_t period = row->collider == COLLIDER_BARRIER ? 1 : 4;
    int32_t first = (int32_t)index + 1; /* staggers the rows */
    int32_t offset = 3 * UNITS_PER_METRE;
    int32_t spread = 0;
    if (!value_number(value_at(item, "every"), SEGMENT_METRES, 60000, 1.0 / SEGMENT_METRES,
                      &period) ||
        !value_number(value_at(item, "first"), 0, 60000, 1.0 / SEGMENT_METRES, &first) ||
        !value_number(value_at(item, "offset"), 0, MAX_SCENERY_METRES, UNITS_PER_METRE, &offset) ||
        !value_number(value_at(item, "spread"), 0, MAX_SCENERY_METRES, UNITS_PER_METRE, &spread))
        return false;
    row->sides = spans ? 0 : (uint16_t)(side + 1);
    row->period = (uint16_t)period;
    row->phase = (uint16_t)((first - MIN_DISTANCE / SEGMENT_LENGTH) % period);
    row->offset = (uint16_t)offset;
    row->spread = (uint16_t)spread;
    return true;
}

bool scenery_read(scenery_t *scenery, value_t list, const own_objects_t *objects)
{
    for (size_t i = 0; i < value_count(list); i++) {
        const value_t item = value_item_as(list, i, "a scenery row");
        if (scenery->count == MAX_SCENERY_ROWS - 1)
            return REFUSE(item, "more scenery rows in one place than the limit of %d",
                          MAX_SCENERY_ROWS - 1);
        if (!read_row(&scenery->rows[scenery->count], item, scenery->count, objects))
            return false;
        scenery->count++;
    }
    return true;
}

static bool read_colours(theme_t *theme, value_t colours)
{
    static const char *const names[] = {THEME_COLOURS(THEME_NAME) NULL};
    if (colours.node == NULL)
        return true;
    if (!value_has_only(colours, names))
        return false;
    for (theme_colour_t which = 0; which < THEME_COLOUR_COUNT; which++) {
        colour_t colour = theme_colour(theme, which);
        if (!value_colour(value_at(colours, names[which]), &colour))
            return false;
        theme_set_colour(theme, which, colour);
    }
    return true;
}

static bool read_percent(value_t value, uint16_t *percent)
{
    int32_t number = *percent;
    const bool ok = value_number(value, 0, 100, 1, &number);
    *percent = (uint16_t)number;
    return ok;
}

static bool read_overrides(stage_theme_t *style, value_t changes, const own_objects_t *objects)
{
    static const char *const keys[] = {"base",       "colours", "far",  "near",  "sun",
                                       "sun_height", "clouds",  "haze", "stars", "water",
                                       "verge",      "scenery", NULL};
    theme_t *theme = &style->theme;
    int water_sides = theme->water_sides;
    if (value_at(changes, "scenery").node != NULL)
        style->scenery.count = 0;
    const bool ok = value_has_only(changes, keys) &&
                    read_colours(theme, value_at(changes, "colours")) &&
                    value_art(value_at(changes, "far"), is_skyline_or_none, &theme->far_art) &&
                    value_art(value_at(changes, "near"), is_skyline_or_none, &theme->near_art) &&
                    value_art(value_at(changes, "sun"), is_sun_or_none, &theme->sun_art) &&
                    read_percent(value_at(changes, "sun_height"), &theme->sun_height_percent) &&
                    read_percent(value_at(changes, "clouds"), &theme->cloud_percent) &&
                    read_percent(value_at(changes, "haze"), &theme->haze_percent) &&
                    read_percent(value_at(changes, "stars"), &theme->stars_percent) &&
                    value_choice(value_at(changes, "water"), side_names, &water_sides) &&
                    value_number(value_at(changes, "verge"), MIN_VERGE_METRES, MAX_VERGE_METRES,
                                 UNITS_PER_METRE, &style->verge) &&
                    scenery_read(&style->scenery, value_at(changes, "scenery"), objects);
    theme->water_sides = (uint16_t)water_sides;
    return ok;
}

bool road_theme_read(stage_theme_t *style, value_t theme, const own_objects_t *objects)
{
    const bool has_overrides = theme.node != NULL && theme.node->type == YAML_MAPPING_NODE;
    const value_t base = has_overrides ? value_at(theme, "base") : theme;
    const char *name = DEFAULT_THEME;
    if (!value_text(base, TRACK_NAME_WORDS, &name))
        return false;
    if (builtin_find("theme", name) == NULL)
        return REFUSE(base, "unknown theme '%s'; choose from %s", name,
                      builtin_names("theme").text);

    document_t document;
    if (!content_open(&document, "theme", name, theme.document->fault))
        return false;
    *style = (stage_theme_t){.verge = DEFAULT_VERGE_METRES * UNITS_PER_METRE};
    const bool ok = read_overrides(style, document_root(&document, "a theme"), NULL);
    document_close(&document);
    return ok && (!has_overrides || read_overrides(style, theme, objects));
}

bool stage_theme_read(stage_theme_t *style, value_t theme)
{
    return road_theme_read(style, theme, NULL);
}
