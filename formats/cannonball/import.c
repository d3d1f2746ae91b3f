#include "formats/cannonball/import.h"

#include "engine/art/catalogue.h"
#include "formats/cannonball/road_sections.h"
#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/road_track/theme.h"
#include "formats/track/track_name.h"
#include "formats/yaml/text_writer.h"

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

static json_t *track_of(const cannonball_export_t *parsed, const char *name,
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
            json_array_append_new(yaml_tree_list(track, "stages"),
                                  json_pack("{s:o, s:o, s:o, s:[], s:o}", "name",
                                            stage_name(tier, from_left), "next", next, "theme",
                                            theme_of(&parsed->stages[index]), "scenery", "road",
                                            cannonball_road_sections(parsed, index, adjustments)));
        }
    }
    return track;
}

static void add_sprite_comment(bytes_t *yaml, int type)
{
    if (type == SPRITE_WATER)
        yaml_add_text(
            yaml, "# Approximated: sprite type %d is water, which lies along its whole stage.\n",
            type);
    else if (sprite_type_arts[type] != ART_NONE)
        yaml_add_text(yaml,
                      "# Approximated: sprite type %d, whose art is not in the file, is '%s'.\n",
                      type, art_describe(sprite_type_arts[type])->name);
    else
        yaml_add_text(yaml, "# Not mapped: sprite type %d, which is like no scenery here.\n", type);
}

/* Adds nothing if `count` is 0. */
static void add_count(bytes_t *yaml, int count, const char *text)
{
    if (count != 0)
        yaml_add_text(yaml, "# %s: %d.\n", text, count);
}

static void add_comments(bytes_t *yaml, const cannonball_export_t *parsed,
                         const cannonball_adjustments_t *adjustments)
{
    yaml_add_text(yaml, "# Approximated: bends ease in and out, and widths and scenery change only "
                        "between sections.\n");
    if (adjustments->eased_bends != 0)
        yaml_add_text(yaml, "# Approximated: bends opened to the least radius of %d m: %d.\n",
                      MIN_RADIUS_METRES, (int)adjustments->eased_bends);
    add_count(yaml, parsed->hills,
              "Approximated: height patterns, which have no true scale, made into hills");
    add_count(yaml, adjustments->lowered_hills,
              "Approximated: hills lowered to the limit of slope");
    if (adjustments->joined_roads != 0)
        yaml_add_text(yaml, "# Approximated: stretches of two roads made into one of %d m: %d.\n",
                      MAX_WIDTH_METRES, (int)adjustments->joined_roads);
    yaml_add_text(yaml, "# Approximated: each sky is three colours with the darker end on top, and "
                        "each ground one.\n");
    for (int type = 0; type < SPRITE_TYPES; type++) {
        if (parsed->has_sprite_type[type])
            add_sprite_comment(yaml, type);
    }
    add_count(yaml, parsed->ignored_heights,
              "Left out, as in the game: height points within a pattern that is still running");
    add_count(yaml, parsed->horizons, "Not mapped: changes of the horizon");
    if (parsed->lost_objects != 0)
        yaml_add_text(
            yaml, "# Not mapped: objects over the road, or past the %d kinds of one pattern: %d.\n",
            CANNONBALL_ROWS, (int)parsed->lost_objects);
    if (!parsed->has_start_line)
        yaml_add_text(yaml, "# Not mapped: the start line is hidden; here it is always drawn.\n");
    yaml_add_text(yaml,
                  "# Not mapped: the road of the forks and the five endings, and sprites' "
                  "heights, flips and palettes.\n"
                  "# Not in the file: skylines, times and traffic, which are the usual ones.\n");
}

bool cannonball_to_yaml(bytes_t *yaml, const bytes_t *contents, const char *path, fault_t *fault)
{
    cannonball_export_t *parsed = memory_zeroed(1, sizeof *parsed);
    const bool ok = cannonball_read_export(parsed, contents, input_name(path), fault);
    if (ok) {
        cannonball_adjustments_t adjustments = {0};
        json_t *track = track_of(parsed, input_name(path), &adjustments);
        add_comments(yaml, parsed, &adjustments);
        yaml_tree_write(yaml, track);
        json_decref(track);
    }
    memory_free(parsed);
    return ok;
}
