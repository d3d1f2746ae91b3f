#include "formats/road_track/track_builder.h"

#include "engine/art/catalogue.h"
#include "engine/math/fixed.h"

#include <string.h>

enum {
    BEND_EASE_SEGMENTS = 8,
    WIDTH_EASE_SEGMENTS = 14,
    WARNING_SEGMENTS = 10,
    MAX_SCENERY_LISTS = 3000, /* so that their rows can be counted in 16 bits */
};

static stage_t *open_stage(track_builder_t *builder)
{
    return &builder->stages[builder->header.stage_count - 1];
}

static segment_t *last_segment(const track_builder_t *builder)
{
    return (segment_t *)builder->segments.data + builder->header.segment_count - 1;
}

stage_t *track_builder_begin_stage(track_builder_t *builder)
{
    builder->header.stage_count++;
    builder->previous.segment_count = 0;
    open_stage(builder)->first_segment = builder->header.segment_count;
    return open_stage(builder);
}

/* The index of the list of this scenery, with chevrons for a bend if there is one; -1 if full. */
static int32_t intern_scenery(track_builder_t *builder, scenery_t scenery, int32_t curvature)
{
    if (curvature != 0) {
        scenery_row_t *signs = &scenery.rows[scenery.count++];
        *signs = scenery_row(ART_CHEVRON, 100);
        signs->sides = curvature > 0 ? SIDE_LEFT : SIDE_RIGHT;
        signs->period = 2;
        signs->offset = CENTIMETRES(190) / TRACK_UNIT;
    }
    const size_t size_bytes = scenery.count * sizeof(scenery_row_t);
    const scenery_list_t *lists = (const scenery_list_t *)builder->lists.data;
    const scenery_row_t *rows = (const scenery_row_t *)builder->rows.data;
    for (int32_t i = builder->header.list_count - 1; i >= 0; i--) {
        if (lists[i].row_count == scenery.count &&
            memcmp(rows + lists[i].first_row, scenery.rows, size_bytes) == 0)
            return i;
    }
    if (builder->header.list_count == MAX_SCENERY_LISTS)
        return -1;
    const scenery_list_t list = {builder->header.row_count, (uint16_t)scenery.count};
    bytes_add(&builder->lists, &list, sizeof list);
    bytes_add(&builder->rows, scenery.rows, size_bytes);
    builder->header.row_count += list.row_count;
    return builder->header.list_count++;
}

int32_t track_builder_ease_segments(int32_t segment_count)
{
    return min32(BEND_EASE_SEGMENTS, segment_count / 3);
}

static int32_t eased_curvature(const road_section_t *section, int32_t index)
{
    const int32_t ease = track_builder_ease_segments(section->segment_count) + 1;
    const int32_t from_an_end = min32(index + 1, section->segment_count - index);
    return fixed_mul(section->curvature, fixed_smooth(fixed_share(from_an_end, ease)));
}

/* Slopes follow half a sine wave for a climb, and a whole one for a hump. */
static int64_t wave(const road_section_t *section, int32_t index, int32_t half_waves)
{
    return fixed_sin(half_waves * (TURN / 2) * index / section->segment_count);
}

static const char *set_slopes(segment_t segments[], const road_section_t *section)
{
    int64_t climb_area = 0;
    int64_t hump_area = 0;
    for (int32_t i = 0; i < section->segment_count; i++) {
        climb_area += wave(section, i, 1);
        hump_area += 2 * i < section->segment_count ? wave(section, i, 2) : 0;
    }
    if ((section->climb != 0 && climb_area == 0) || (section->hump != 0 && hump_area == 0))
        return "the section is too short for a hill";
    for (int32_t i = 0; i < section->segment_count; i++) {
        const int64_t rise =
            (climb_area != 0 ? section->climb * wave(section, i, 1) / climb_area : 0) +
            (hump_area != 0 ? section->hump * wave(section, i, 2) / hump_area : 0);
        const int64_t slope = rise / SEGMENT_METRES;
        if (slope > MAX_SLOPE || slope < -MAX_SLOPE)
            return "the hill is steeper than the limit of 30%; lower it or lengthen the section";
        segments[i].slope = (int16_t)slope;
    }
    return NULL;
}

/* Puts chevrons on the end of the section before a bend, unless it has some of its own. */
static bool add_warning_signs(track_builder_t *builder, const road_section_t *bend)
{
    const road_section_t *previous = &builder->previous;
    if (!bend->chevrons || previous->segment_count == 0 || previous->chevrons)
        return true;
    const int32_t list = intern_scenery(builder, previous->scenery, bend->curvature);
    for (int32_t i = 0; i < min32(WARNING_SEGMENTS, previous->segment_count); i++)
        last_segment(builder)[-i].scenery = (uint16_t)list;
    return list >= 0;
}

const char *track_builder_add_section(track_builder_t *builder, const road_section_t *section)
{
    stage_t *stage = open_stage(builder);
    const int32_t count = section->segment_count;
    if (stage->segment_count + count > MAX_STAGE_SEGMENTS)
        return "the stage is longer than the limit of 60 km";
    if (builder->header.segment_count + count >= MAX_TRACK_SEGMENTS)
        return "the track is longer than the limit of 524 km";
    const int32_t list =
        intern_scenery(builder, section->scenery, section->chevrons ? section->curvature : 0);
    if (list < 0 || !add_warning_signs(builder, section))
        return "the track has more different sets of scenery than the limit of 3000";

    const int32_t from_width =
        stage->segment_count == 0 ? builder->half_width : last_segment(builder)->half_width;
    const int32_t to_width = section->half_width != 0 ? section->half_width : from_width;
    segment_t *segments =
        (segment_t *)bytes_room(&builder->segments, (size_t)count * sizeof(segment_t));
    for (int32_t i = 0; i < count; i++) {
        const ratio_t widened =
            fixed_smooth(fixed_share(i, max32(1, min32(count - 1, WIDTH_EASE_SEGMENTS))));
        segments[i] = (segment_t){.curvature = (int16_t)eased_curvature(section, i),
                                  .half_width = (uint16_t)fixed_mix(from_width, to_width, widened),
                                  .scenery = (uint16_t)list};
    }
    builder->segments.size += (size_t)count * sizeof(segment_t);
    builder->header.segment_count += (uint16_t)count;
    stage->segment_count += (uint16_t)count;
    builder->previous = *section;
    return set_slopes(segments, section);
}

const char *track_builder_end_stage(track_builder_t *builder)
{
    const stage_t *stage = open_stage(builder);
    if (stage->segment_count % 2 != 0) {
        const road_section_t filler = {.segment_count = 1, .scenery = builder->previous.scenery};
        const char *problem = track_builder_add_section(builder, &filler);
        if (problem != NULL)
            return problem;
    }
    if (stage->segment_count < MIN_STAGE_SEGMENTS)
        return "the stage is shorter than the limit of 96 m";
    const int32_t ease = min32(WIDTH_EASE_SEGMENTS, stage->segment_count - 1);
    for (int32_t i = 0; i < ease; i++) {
        segment_t *segment = last_segment(builder) - i;
        segment->half_width = (uint16_t)fixed_mix(builder->half_width, segment->half_width,
                                                  fixed_smooth(fixed_share(i, ease)));
    }
    return NULL;
}

void track_builder_add_words(bytes_t *words, const track_builder_t *builder)
{
    bytes_add(words, &builder->header, sizeof builder->header);
    bytes_add(words, builder->stages, builder->header.stage_count * sizeof(stage_t));
    bytes_add(words, builder->segments.data, builder->segments.size);
    bytes_add(words, builder->lists.data, builder->lists.size);
    bytes_add(words, builder->rows.data, builder->rows.size);
    bytes_add(words, builder->object_words.data, builder->object_words.size);
}

void track_builder_free(track_builder_t *builder)
{
    bytes_free(&builder->segments);
    bytes_free(&builder->lists);
    bytes_free(&builder->rows);
    bytes_free(&builder->object_words);
}
