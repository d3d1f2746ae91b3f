#include "formats/cannonball/import.h"

#include "engine/art/catalogue.h"
#include "formats/cannonball/road_sections.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/road_track/theme.h"
#include "formats/track/track_name.h"
#include "formats/yaml/text_writer.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool cannonball_is_likely(const char *path, const bytes_t *contents)
{
    if (path_has_extension(path, ".trk") || path_has_extension(path, ".rpl"))
        return false;
    return path_has_extension(path, ".bin") ||
           (contents->size > (size_t)CANNONBALL_STAGES * CANNONBALL_PATH_BYTES &&
            memcmp(contents->data, "\0\0\0", 3) == 0);
}

/* "2B" is the second from the left in the second tier. */
static json_t *stage_name(int32_t tier, int32_t from_left)
{
    return json_sprintf("Stage %d%c", (int)tier + 1, 'A' + (int)from_left);
}

#define SET_COLOUR(name) \
    json_object_set_new(colours, #name, json_sprintf("#%06lx", (unsigned long)stage->name));

static json_t *theme_of(const cannonball_stage_t *stage)
{
    static const char *const sides[2][2] = {{NULL, "right"}, {"left", "both"}};
    json_t *colours = json_object();
    CANNONBALL_COLOURS(SET_COLOUR)
    return json_pack("{s:s, s:s*, s:o}", "base", DEFAULT_THEME, "water",
                     sides[stage->has_water[0]][stage->has_water[1]], "colours", colours);
}

static json_t *track_of(const cannonball_export_t *export_data, const char *name,
                        cannonball_adjustments_t *adjustments)
{
    json_t *track = json_pack("{s:s}", "name", track_name_from_path(name).text);
    yaml_tree_set_number(track, "width", cannonball_width_metres(CANNONBALL_MERGED_WIDTH));
    for (int32_t tier = 0; tier < CANNONBALL_TIERS; tier++) {
        for (int32_t from_left = 0; from_left <= tier; from_left++) {
            const int32_t index = tier * (tier + 1) / 2 + tier - from_left;
            json_t *next = tier + 1 < CANNONBALL_TIERS
                               ? json_pack("[oo]", stage_name(tier + 1, from_left),
                                           stage_name(tier + 1, from_left + 1))
                               : json_string("goal");
            json_array_append_new(
                yaml_tree_list(track, "stages"),
                json_pack("{s:o, s:o, s:o, s:[], s:o}", "name", stage_name(tier, from_left), "next",
                          next, "theme", theme_of(&export_data->stages[index]), "scenery", "road",
                          cannonball_road_sections(export_data, index, adjustments)));
        }
    }
    return track;
}

static void add_comment(bytes_t *yaml, int32_t count, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds nothing if `count` is 0. */
static void add_comment(bytes_t *yaml, int32_t count, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (count != 0)
        yaml_add_text(yaml, "# %s\n", text);
}

static void add_sprite_comments(bytes_t *yaml, const cannonball_export_t *export_data)
{
    for (int type = 0; type < SPRITE_TYPES; type++) {
        const bool is_used = export_data->has_sprite_type[type];
        if (type == SPRITE_WATER)
            add_comment(yaml, is_used,
                        "Approximated: sprite type %d is water, which lies along its whole stage.",
                        type);
        else if (sprite_type_art(type) != ART_NONE)
            add_comment(yaml, is_used,
                        "Approximated: sprite type %d, whose art is not in the file, is '%s'.",
                        type, art_describe(sprite_type_art(type))->name);
        else
            add_comment(yaml, is_used, "Not mapped: sprite type %d, which is like no scenery here.",
                        type);
    }
}

static void add_comments(bytes_t *yaml, const cannonball_export_t *export_data,
                         const cannonball_adjustments_t *adjustments)
{
    add_comment(yaml, 1,
                "Approximated: bends ease in and out, and widths and scenery change only between "
                "sections.");
    add_comment(yaml, adjustments->eased_bends,
                "Approximated: bends opened to the least radius of %d m: %d.", MIN_RADIUS_METRES,
                (int)adjustments->eased_bends);
    add_comment(yaml, export_data->hills,
                "Approximated: height patterns, which have no true scale, made into hills: %d.",
                (int)export_data->hills);
    add_comment(yaml, adjustments->lowered_hills,
                "Approximated: hills lowered to the limit of slope: %d.",
                (int)adjustments->lowered_hills);
    add_comment(yaml, adjustments->joined_roads,
                "Approximated: stretches of two roads made into one of %d m: %d.", MAX_WIDTH_METRES,
                (int)adjustments->joined_roads);
    add_comment(
        yaml, 1,
        "Approximated: each sky is three colours with the darker end on top, and each ground one.");
    add_sprite_comments(yaml, export_data);
    add_comment(
        yaml, export_data->ignored_heights,
        "Left out, as in the game: height points within a pattern that is still running: %d.",
        (int)export_data->ignored_heights);
    add_comment(yaml, export_data->horizons, "Not mapped: changes of the horizon: %d.",
                (int)export_data->horizons);
    add_comment(yaml, export_data->lost_objects,
                "Not mapped: objects over the road, or past the %d kinds of one pattern: %d.",
                CANNONBALL_ROWS, (int)export_data->lost_objects);
    add_comment(yaml, !export_data->has_start_line,
                "Not mapped: the start line is hidden; here it is always drawn.");
    add_comment(
        yaml, 1,
        "Not mapped: the road of the forks and the five endings, and sprites' heights, flips and "
        "palettes.");
    add_comment(yaml, 1, "Not in the file: skylines, times and traffic, which are the usual ones.");
}

bool cannonball_to_yaml(bytes_t *yaml, const bytes_t *contents, const char *path, fault_t *fault)
{
    cannonball_export_t *export_data = memory_zeroed(1, sizeof *export_data);
    const bool ok = cannonball_read_export(export_data, contents, input_name(path), fault);
    if (ok) {
        cannonball_adjustments_t adjustments = {0};
        json_t *track = track_of(export_data, input_name(path), &adjustments);
        add_comments(yaml, export_data, &adjustments);
        yaml_tree_write(yaml, track);
        json_decref(track);
    }
    memory_free(export_data);
    return ok;
}
