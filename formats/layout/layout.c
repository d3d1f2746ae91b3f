#include "formats/layout/layout.h"

#include "engine/art/catalogue.h"
#include "formats/content/label.h"
#include "formats/content/look.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/layout/road.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool layout_is_likely(const char *path, const bytes_t *contents)
{
    if (path_has_extension(path, ".trk") || path_has_extension(path, ".rpl"))
        return false;
    return path_has_extension(path, ".bin") ||
           (contents->size > (size_t)LAYOUT_STAGES * LAYOUT_PATH_BYTES &&
            memcmp(contents->data, "\0\0\0", 3) == 0);
}

/* "2B" is the second from the left in the second tier. */
static json_t *stage_name(int32_t tier, int32_t from_left)
{
    return json_sprintf("Stage %d%c", (int)tier + 1, 'A' + (int)from_left);
}

#define SET_COLOUR(name) \
    json_object_set_new(colours, #name, json_sprintf("#%06lx", (unsigned long)stage->name));

static json_t *theme_of(const layout_stage_t *stage)
{
    static const char *const sides[2][2] = {{NULL, "right"}, {"left", "both"}};
    json_t *colours = json_object();
    LAYOUT_COLOURS(SET_COLOUR)
    return json_pack("{s:s, s:s*, s:o}", "base", DEFAULT_THEME, "water",
                     sides[stage->has_water[0]][stage->has_water[1]], "colours", colours);
}

static json_t *track_of(const layout_survey_t *survey, const char *name, layout_tally_t *tally)
{
    json_t *track = json_pack("{s:s}", "name", label_of_path(name).text);
    outline_set_number(track, "width", layout_width_metres(MERGED_WIDTH));
    for (int32_t tier = 0; tier < LAYOUT_TIERS; tier++) {
        for (int32_t from_left = 0; from_left <= tier; from_left++) {
            const int32_t index = tier * (tier + 1) / 2 + tier - from_left;
            json_t *next = tier + 1 < LAYOUT_TIERS
                               ? json_pack("[oo]", stage_name(tier + 1, from_left),
                                           stage_name(tier + 1, from_left + 1))
                               : json_string("goal");
            json_array_append_new(outline_list(track, "stages"),
                                  json_pack("{s:o, s:o, s:o, s:[], s:o}", "name",
                                            stage_name(tier, from_left), "next", next, "theme",
                                            theme_of(&survey->stages[index]), "scenery", "road",
                                            layout_road(survey, index, tally)));
        }
    }
    return track;
}

static void note(bytes_t *yaml, int32_t count, const char *format, ...) PRINTF_LIKE(3, 4);

/* Unless there were none. */
static void note(bytes_t *yaml, int32_t count, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    char *line = memory_format("# %s\n", text);
    bytes_add(yaml, line, count != 0 ? strlen(line) : 0);
    free(line);
}

static void note_sprite_types(bytes_t *yaml, const layout_survey_t *survey)
{
    for (int type = 0; type < SPRITE_TYPES; type++) {
        const bool is_used = survey->has_sprite_type[type];
        if (type == SPRITE_WATER)
            note(yaml, is_used,
                 "Approximated: sprite type %d is water, which lies along its whole stage.", type);
        else if (sprite_type_art(type) != ART_NONE)
            note(yaml, is_used,
                 "Approximated: sprite type %d, whose art is not in the file, is '%s'.", type,
                 art_describe(sprite_type_art(type))->name);
        else
            note(yaml, is_used, "Not mapped: sprite type %d, which is like no scenery here.", type);
    }
}

static void add_notes(bytes_t *yaml, const layout_survey_t *survey, const layout_tally_t *tally)
{
    note(yaml, 1,
         "Approximated: bends ease in and out, and widths and scenery change only between "
         "sections.");
    note(yaml, tally->eased_bends, "Approximated: bends opened to the least radius of %d m: %d.",
         MIN_RADIUS_METRES, (int)tally->eased_bends);
    note(yaml, survey->hills,
         "Approximated: height patterns, which have no true scale, made into hills: %d.",
         (int)survey->hills);
    note(yaml, tally->lowered_hills, "Approximated: hills lowered to the limit of slope: %d.",
         (int)tally->lowered_hills);
    note(yaml, tally->joined_roads,
         "Approximated: stretches of two roads made into one of %d m: %d.", MAX_WIDTH_METRES,
         (int)tally->joined_roads);
    note(
        yaml, 1,
        "Approximated: each sky is three colours with the darker end on top, and each ground one.");
    note_sprite_types(yaml, survey);
    note(yaml, survey->ignored_heights,
         "Left out, as in the game: height points within a pattern that is still running: %d.",
         (int)survey->ignored_heights);
    note(yaml, survey->horizons, "Not mapped: changes of the horizon: %d.", (int)survey->horizons);
    note(yaml, survey->lost_objects,
         "Not mapped: objects over the road, or past the %d kinds of one pattern: %d.", LAYOUT_ROWS,
         (int)survey->lost_objects);
    note(yaml, !survey->has_start_line,
         "Not mapped: the start line is hidden; here it is always drawn.");
    note(yaml, 1,
         "Not mapped: the road of the forks and the five endings, and sprites' heights, flips and "
         "palettes.");
    note(yaml, 1, "Not in the file: skylines, times and traffic, which are the usual ones.");
}

bool layout_to_yaml(bytes_t *yaml, const bytes_t *contents, const char *path, fault_t *fault)
{
    layout_survey_t *survey = memory_zeroed(1, sizeof *survey);
    const bool ok = layout_survey(survey, contents, input_name(path), fault);
    if (ok) {
        layout_tally_t tally = {0};
        json_t *track = track_of(survey, input_name(path), &tally);
        add_notes(yaml, survey, &tally);
        outline_write(yaml, track);
        json_decref(track);
    }
    free(survey);
    return ok;
}
