#include "formats/road_track/road_file.h"

#include "engine/math/fixed.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/objects/object_list.h"
#include "formats/road_track/track_builder.h"
#include "formats/track/track_name.h"

enum {
    HALF_WIDTH_PER_METRE = METRE / TRACK_UNIT / 2,
    CHEVRON_RADIUS_METRES = 330,
    MAX_SECTION_METRES = MAX_STAGE_SEGMENTS * SEGMENT_METRES,
};

/* Reads which way a section goes, and for how long. */
static bool read_shape(value_t item, length_t *length, int32_t *curvature)
{
    static const char *const shapes[] = {"left", "straight", "right"};
    int32_t side = 0;
    int given = 0;
    for (int32_t i = 0; i < 3; i++) {
        const value_t shape = value_at(item, shapes[i]);
        given += shape.node != NULL;
        side = shape.node != NULL ? i - 1 : side;
        if (!value_number(shape, SEGMENT_METRES, MAX_SECTION_METRES, METRE, length))
            return false;
    }
    if (given != 1)
        return REFUSE(item, "a section needs exactly one of 'straight', 'left' and 'right'");
    const value_t radius = value_at(item, "radius");
    if (side == 0 && radius.node != NULL)
        return REFUSE(radius, "a straight has no radius");
    int32_t radius_metres = DEFAULT_RADIUS_METRES;
    if (!value_number(radius, MIN_RADIUS_METRES, 100000, 1, &radius_metres))
        return false;
    *curvature = side * (CURVATURE_ONE / radius_metres);
    return true;
}

static bool read_width(value_t width, int32_t *half_width)
{
    return value_number(width, MIN_WIDTH_METRES, MAX_WIDTH_METRES, HALF_WIDTH_PER_METRE,
                        half_width);
}

static bool read_road(track_builder_t *builder, value_t road, const scenery_t *scenery)
{
    static const char *const keys[] = {"straight", "left",  "right",    "radius",  "climb",
                                       "hump",     "width", "chevrons", "scenery", NULL};
    length_t carry = 0; /* what rounding to segments has left over, so that it does not add up */
    for (size_t i = 0; i < value_count(road); i++) {
        const value_t item = value_item_as(road, i, "a section");
        road_section_t section = {.scenery = *scenery};
        length_t length = 0;
        if (!value_has_only(item, keys) || !read_shape(item, &length, &section.curvature))
            return false;
        section.chevrons = abs32(section.curvature) >= CURVATURE_ONE / CHEVRON_RADIUS_METRES;
        if (!value_number(value_at(item, "climb"), -9000, 9000, METRE, &section.climb) ||
            !value_number(value_at(item, "hump"), -9000, 9000, METRE, &section.hump) ||
            !read_width(value_at(item, "width"), &section.half_width) ||
            !value_flag(value_at(item, "chevrons"), &section.chevrons) ||
            !scenery_read(&section.scenery, value_at(item, "scenery"), &builder->objects))
            return false;
        section.segment_count = (length + carry + SEGMENT_LENGTH / 2) / SEGMENT_LENGTH;
        carry += length - section.segment_count * SEGMENT_LENGTH;
        const char *problem = track_builder_add_section(builder, &section);
        if (problem != NULL)
            return REFUSE(item, "%s", problem);
    }
    const char *problem = track_builder_end_stage(builder);
    return problem == NULL || REFUSE(road, "%s", problem);
}

static bool read_next(stage_t *stage, value_t next, const char *const names[], uint16_t index)
{
    stage->next[0] = stage->next[1] = names[index + 1] != NULL ? index + 1 : NO_STAGE;
    if (next.node == NULL)
        return true;
    const size_t count = value_count(next);
    if (count < 1 || count > 2)
        return REFUSE(next, "next should be 'goal', a stage, or [left stage, right stage]");
    for (size_t side = 0; side < 2; side++) {
        const value_t item = value_item(next, side % count);
        const char *name = "";
        if (!value_text(item, TRACK_NAME_WORDS, &name))
            return false;
        const int found = text_find_name(names, name);
        if (count == 1 && text_names_match(name, "goal"))
            stage->next[side] = NO_STAGE;
        else if (found < 0)
            return REFUSE(item, "no stage is called '%s'; the stages are %s", name,
                          text_list(names).text);
        else if (found <= index)
            return REFUSE(item, "'%s' must come later in the file than the stage that leads to it",
                          name);
        else
            stage->next[side] = (uint16_t)found;
    }
    return count == 1 || stage_has_fork(stage) ||
           REFUSE(next, "a fork must lead to two different stages");
}

static bool read_stage(track_builder_t *builder, value_t item, const char *const names[],
                       uint16_t index)
{
    stage_theme_t style;
    if (!value_requires(item, "road") ||
        !road_theme_read(&style, value_at(item, "theme"), &builder->objects))
        return false;
    if (value_at(item, "scenery").node != NULL)
        style.scenery.count = 0;
    stage_t *stage = track_builder_begin_stage(builder);
    track_name_store(stage->name, names[index]);
    stage->theme = style.theme;
    stage->verge = (uint16_t)style.verge;
    if (!scenery_read(&style.scenery, value_at(item, "scenery"), &builder->objects) ||
        !read_next(stage, value_at(item, "next"), names, index) ||
        !read_road(builder, value_at(item, "road"), &style.scenery))
        return false;
    int32_t time_s =
        stage->segment_count * SEGMENT_METRES / PAR_METRES_PER_SECOND + PAR_EXTRA_SECONDS;
    const bool ok = value_number(value_at(item, "time"), 1, MAX_STAGE_SECONDS, 1, &time_s);
    stage->time_s = (uint16_t)time_s;
    return ok;
}

/* Names come first, since a stage names those that follow it. */
static bool read_stage_names(const char *names[MAX_STAGES + 1], value_t stages)
{
    static const char *const keys[] = {"name", "theme", "time", "next", "scenery", "road", NULL};
    if (value_count(stages) < 1 || value_count(stages) > MAX_STAGES)
        return REFUSE(stages, "a track has from 1 to %d stages", MAX_STAGES);
    for (size_t i = 0; i < value_count(stages); i++) {
        const value_t item = value_item_as(stages, i, "a stage");
        const char *name = "";
        if (!value_has_only(item, keys) || !value_requires(item, "name") ||
            !value_text(value_at(item, "name"), TRACK_NAME_WORDS - 1, &name))
            return false;
        if (text_find_name(names, name) >= 0 || text_names_match(name, "goal"))
            return REFUSE(value_at(item, "name"), "the name '%s' is taken", name);
        names[i] = name;
    }
    return true;
}

static bool read_track(track_builder_t *builder, value_t root)
{
    static const char *const keys[] = {"name", "width", "objects", "stages", "tiles", NULL};
    const char *names[MAX_STAGES + 1] = {NULL};
    const char *name = "";
    const value_t stages = value_at(root, "stages");
    builder->half_width = DEFAULT_WIDTH_METRES * HALF_WIDTH_PER_METRE;
    if (!value_has_only(root, keys) || !value_requires(root, "name") ||
        !value_requires(root, "stages") ||
        !value_text(value_at(root, "name"), TRACK_NAME_WORDS - 1, &name) ||
        !read_width(value_at(root, "width"), &builder->half_width) ||
        !read_stage_names(names, stages) ||
        !object_list_compile(&builder->objects, &builder->object_words, value_at(root, "objects")))
        return false;
    track_name_store(builder->header.name, name);
    for (uint16_t i = 0; names[i] != NULL; i++) {
        if (!read_stage(builder, value_item_as(stages, i, "a stage"), names, i))
            return false;
    }
    return true;
}

bool road_file_compile(bytes_t *words, value_t root)
{
    track_builder_t *builder = memory_zeroed(1, sizeof *builder);
    const bool ok = read_track(builder, root);
    if (ok)
        track_builder_add_words(words, builder);
    track_builder_free(builder);
    memory_free(builder);
    return ok;
}
