#include "formats/cannonball/road_sections.h"

#include "engine/art/catalogue.h"
#include "formats/road_track/road_file.h"
#include "formats/road_track/track_builder.h"

#include <math.h>

enum {
    STRAIGHT_RADIUS_METRES = 5000, /* a path's rounding alone makes bends a few times as gentle */
    MIN_SECTION_SEGMENTS = 3,
    MIN_BEND_SEGMENTS = 20, /* a bend eases out and in again where it is cut */
    ROAD_HALF_WIDTH = 236,  /* of one of its two roads, which is as wide as our usual one */
    PARTED_WIDTH = 255,
};

static const double metres_per_unit = DEFAULT_WIDTH_METRES / 2.0 / ROAD_HALF_WIDTH;
static const double steepest = 0.27; /* short of the limit by what rounding may add */

typedef struct {
    const cannonball_export_t *parsed;
    const cannonball_segment_t *segments;
    cannonball_adjustments_t *adjustments;
    double width_m;
} converter_t;

double cannonball_width_metres(int32_t width)
{
    return fmin(round(2 * (fmax(width, 0) + ROAD_HALF_WIDTH) * metres_per_unit), MAX_WIDTH_METRES);
}

static int32_t side_of_turn(double turn)
{
    const double least = (double)SEGMENT_METRES / STRAIGHT_RADIUS_METRES;
    return (turn > least) - (turn < -least);
}

/* Where the path next changes its way, or much changes its radius. The first segment may be partly
 * of the bend before, so the second is the reference. */
static int32_t find_end_of_shape(const cannonball_segment_t segments[], int32_t first)
{
    const double turn = segments[first + 1].turn;
    int32_t end = first + MIN_SECTION_SEGMENTS;
    while (end < CANNONBALL_SEGMENTS && side_of_turn(segments[end].turn) == side_of_turn(turn) &&
           (side_of_turn(turn) == 0 || fabs(log2(segments[end].turn / turn)) < 1))
        end++;
    return end + MIN_SECTION_SEGMENTS > CANNONBALL_SEGMENTS ? CANNONBALL_SEGMENTS : end;
}

static bool is_change(const cannonball_segment_t *segment)
{
    const cannonball_segment_t *before = segment - 1;
    return cannonball_width_metres(segment->width) != cannonball_width_metres(before->width) ||
           segment->pattern != before->pattern || (segment->rise_m > 0) != (before->rise_m > 0) ||
           (segment->rise_m < 0) != (before->rise_m < 0);
}

/* At the first change of width, slope or scenery that leaves room on both sides. */
static int32_t find_cut(const cannonball_segment_t segments[], int32_t first, int32_t end)
{
    const int32_t least =
        side_of_turn(segments[first + 1].turn) != 0 ? MIN_BEND_SEGMENTS : MIN_SECTION_SEGMENTS;
    for (int32_t cut = first + least; cut + least <= end; cut++) {
        if (is_change(&segments[cut]))
            return cut;
    }
    return end;
}

/* With the radius at which, for all its easing, it turns as far as the path does. */
static json_t *section_of_shape(const converter_t *converter, int32_t first, int32_t count)
{
    static const char *const shapes[] = {"left", "straight", "right"};
    json_t *section = json_object();
    double turn = 0;
    for (int32_t i = first; i < first + count; i++)
        turn += converter->segments[i].turn;
    const int32_t side = side_of_turn(turn / count);
    yaml_tree_set_number(section, shapes[1 + side], count * SEGMENT_METRES);
    if (side == 0)
        return section;
    const double radius_m =
        round((count - track_builder_ease_segments(count)) * SEGMENT_METRES / fabs(turn));
    converter->adjustments->eased_bends += radius_m < MIN_RADIUS_METRES;
    yaml_tree_set_number(section, "radius", fmax(radius_m, MIN_RADIUS_METRES));
    return section;
}

static void add_hill(json_t *section, const converter_t *converter, int32_t first, int32_t count)
{
    double halves[2] = {0};
    for (int32_t i = 0; i < 2 * count; i++)
        halves[i >= count] += converter->segments[first + i / 2].rise_m / 2;
    const double heights[2] = {halves[0] + halves[1], (halves[0] - halves[1]) / 2};
    const double slope =
        (fabs(heights[0]) / 2 + fabs(heights[1])) * M_PI / ((count - 1) * SEGMENT_METRES);
    converter->adjustments->lowered_hills += slope > steepest;
    for (size_t i = 0; i < 2; i++) {
        const double height_m =
            trunc(10 * heights[i] * (slope > steepest ? steepest / slope : 1)) / 10;
        if (height_m != 0)
            yaml_tree_set_number(section, i == 0 ? "climb" : "hump", height_m);
    }
}

static void add_scenery(json_t *section, const converter_t *converter, int32_t index)
{
    const cannonball_pattern_t *pattern = &converter->parsed->patterns[index];
    for (const cannonball_row_t *row = pattern->rows; row < pattern->rows + pattern->count; row++) {
        const art_t *art = art_describe(sprite_type_arts[row->type]);
        json_t *item = json_pack("{s:s}", "object", art->name);
        if (art->role != ROLE_SPAN)
            yaml_tree_set_text(item, "side", row->x < 0 ? "left" : "right");
        const double offset_m = (fabs((double)row->x) - ROAD_HALF_WIDTH) * metres_per_unit;
        yaml_tree_set_number(item, "every",
                             SEGMENT_METRES * ceil(row->every_m / SEGMENT_METRES - 0.01));
        yaml_tree_set_number(item, "offset", fmax(round(offset_m), 1));
        json_array_append_new(yaml_tree_list(section, "scenery"), item);
    }
}

static json_t *convert(converter_t *converter, int32_t first, int32_t count)
{
    const cannonball_segment_t *middle = &converter->segments[first + count / 2];
    const double width_m = cannonball_width_metres(middle->width);
    json_t *section = section_of_shape(converter, first, count);
    add_hill(section, converter, first, count);
    if (width_m != converter->width_m) {
        yaml_tree_set_number(section, "width", width_m);
        converter->adjustments->joined_roads += middle->width > PARTED_WIDTH;
    }
    converter->width_m = width_m;
    if (middle->pattern != NO_PATTERN)
        add_scenery(section, converter, middle->pattern);
    return section;
}

json_t *cannonball_road_sections(const cannonball_export_t *parsed, int32_t stage,
                                 cannonball_adjustments_t *adjustments)
{
    const cannonball_segment_t *segments = parsed->stages[stage].segments;
    converter_t converter = {parsed, segments, adjustments,
                             cannonball_width_metres(CANNONBALL_MERGED_WIDTH)};
    json_t *road = json_array();
    for (int32_t first = 0; first < CANNONBALL_SEGMENTS;) {
        const int32_t end = find_end_of_shape(segments, first);
        while (first < end) {
            const int32_t cut = find_cut(segments, first, end);
            json_array_append_new(road, convert(&converter, first, cut - first));
            first = cut;
        }
    }
    return road;
}
