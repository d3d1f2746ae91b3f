/* The road, its markings, and the land and water beside it, as facets. */
#include "engine/road_model/road_model.h"
#include "engine/road_scene/stage_look.h"
#include "engine/stunt_scene/build.h"

/* One side of a segment. In a fork each side has a road of its own, cut off at the middle. */
typedef struct {
    scene_t *scene;
    const road_layout_t *layout;
    const station_t *ends;
    int32_t side;
    theme_blend_t theme;
    ratio_t presence; /* all fades into the plain where the layout ends */
} half_t;

/* Outward from the middle of that side's road, at each end of the segment. */
typedef struct {
    length_t at[2];
} border_t;

/* A part of the segment's length. */
typedef struct {
    ratio_t from, to;
} stretch_t;

static const stretch_t whole = {0, ONE};

static vector_t point_at(const half_t *half, size_t end, length_t outward)
{
    const station_t *station = &half->ends[end];
    const roadside_land_t *land = &station->sides[half->side > 0];
    const length_t out = clamp32(outward, -station->road.split, land->width);
    vector_t point =
        vector_move(station->place, station->right, half->side * (station->road.split + out));
    point.y = roadside_land_height(land, point.y, out);
    return stunt_scene_view(half->scene->stunt, point);
}

/* Of a triangle that may be hundreds of metres long, and a hand wide. */
static vector_t normal_of(vector_t a, vector_t b)
{
    int64_t normal[3] = {(int64_t)a.y * b.z - (int64_t)a.z * b.y,
                         (int64_t)a.z * b.x - (int64_t)a.x * b.z,
                         (int64_t)a.x * b.y - (int64_t)a.y * b.x};
    int64_t largest = 0;
    for (size_t i = 0; i < 3; i++)
        largest |= normal[i] < 0 ? -normal[i] : normal[i];
    const int64_t divisor = largest / (1 << 28) + 1;
    return vector_unit((vector_t){(int32_t)(normal[0] / divisor), (int32_t)(normal[1] / divisor),
                                  (int32_t)(normal[2] / divisor)});
}

static void add_facet(const half_t *half, facet_t facet)
{
    const vector_t *corners = facet.corners;
    facet.normal =
        normal_of(vector_sub(corners[2], corners[0]), vector_sub(corners[3], corners[1]));
    if (vector_product(facet.normal, corners[0]) > 0)
        facet.normal = vector_negate(facet.normal);
    if (!vector_is_within(facet.normal, 0))
        stunt_scene_add_facet(half->scene, &facet);
}

static void add_strip(const half_t *half, border_t inner, border_t outer, stretch_t stretch,
                      surface_kind_t surface, colour_t colour)
{
    const length_t split = max32(half->ends[0].road.split, half->ends[1].road.split);
    if ((outer.at[0] <= inner.at[0] && outer.at[1] <= inner.at[1]) ||
        max32(outer.at[0], outer.at[1]) <= -split)
        return;
    const vector_t ends[4] = {point_at(half, 0, inner.at[0]), point_at(half, 1, inner.at[1]),
                              point_at(half, 0, outer.at[0]), point_at(half, 1, outer.at[1])};
    const vector_t corners[4] = {
        vector_mix(ends[0], ends[1], stretch.from), vector_mix(ends[0], ends[1], stretch.to),
        vector_mix(ends[2], ends[3], stretch.to), vector_mix(ends[2], ends[3], stretch.from)};
    const bool is_land = surface_is_land(surface);
    facet_t facet = {{corners[0], corners[1], corners[2], corners[3]},
                     .colour = colour_mix(half->scene->stunt->plain_colour, colour, half->presence),
                     .brightness = ONE,
                     .surface = (uint8_t)surface,
                     .layer = is_land ? LAYER_LAND : LAYER_BUILT,
                     .is_level = true,
                     .is_on_plain = !half->layout->has_hills};
    /* On a hill, a wide strip is twisted. */
    if (is_land && half->ends[0].place.y != half->ends[1].place.y) {
        facet.corners[3] = corners[2];
        add_facet(half, facet);
        facet.corners[1] = corners[2];
        facet.corners[2] = facet.corners[3] = corners[3];
    }
    add_facet(half, facet);
}

/* So many thirds of the road's half width, and then a length. */
static border_t across(const half_t *half, int32_t thirds, length_t length)
{
    return (border_t){{half->ends[0].road.half_width * thirds / 3 + length,
                       half->ends[1].road.half_width * thirds / 3 + length}};
}

static colour_t shade_of(const half_t *half, theme_colour_t which, ratio_t shade)
{
    return colour_shade(theme_blend_colour(&half->theme, which), shade);
}

/* Between two lengths from an edge of the road: its outer (1) or its inner (-1). */
static void add_edging(const half_t *half, int32_t edge, length_t from, length_t to,
                       stretch_t stretch, surface_kind_t surface, colour_t colour)
{
    add_strip(half, across(half, 3 * edge, edge > 0 ? from : -to),
              across(half, 3 * edge, edge > 0 ? to : -from), stretch, surface, colour);
}

static void add_road(const half_t *half, bool is_dark, length_t distance)
{
    enum { DASH = ONE * 3 / 4, LINE_IN = EDGE_LINE_INSET + LINE_HALF_WIDTH };
    const length_t fine_range = half->scene->detail->flat_fine_range;
    const colour_t road = shade_of(half, THEME_ROAD, ONE - is_dark * ONE / 16);
    const colour_t shoulder = shade_of(half, THEME_SHOULDER, ONE - is_dark * ONE / 12);
    const bool has_room = half->layout->has_hills;
    if (distance > fine_range) {
        add_strip(half, across(half, -3, 0), across(half, 3, 0), whole, SURFACE_TARMAC, road);
        for (int32_t edge = -1; edge <= 1 && has_room; edge += 2)
            add_edging(half, edge, 0, KERB_WIDTH + SHOULDER_WIDTH, whole, SURFACE_DIRT, shoulder);
        return;
    }
    /* Markings fade before they are too thin to draw. */
    const ratio_t fade = has_room ? fixed_share(distance - fine_range / 4, fine_range * 3 / 4) : 0;
    const colour_t white = shade_of(half, THEME_LINE, ONE);
    const colour_t line = colour_mix(white, road, fade);
    const length_t inset = has_room ? LINE_IN : 0;
    add_strip(half, across(half, -1, LINE_HALF_WIDTH), across(half, 1, -LINE_HALF_WIDTH), whole,
              SURFACE_TARMAC, road);
    for (int32_t edge = -1; edge <= 1; edge += 2) {
        const border_t dash[2] = {across(half, edge, -LINE_HALF_WIDTH),
                                  across(half, edge, LINE_HALF_WIDTH)};
        const border_t lane_end = across(half, 3 * edge, -edge * inset);
        if (is_dark)
            add_strip(half, dash[0], dash[1], (stretch_t){0, DASH}, SURFACE_LINE, line);
        add_strip(half, dash[0], dash[1], (stretch_t){is_dark ? DASH : 0, ONE}, SURFACE_TARMAC,
                  road);
        add_strip(half, edge > 0 ? dash[1] : lane_end, edge > 0 ? lane_end : dash[0], whole,
                  SURFACE_TARMAC, road);
        if (has_room) {
            add_edging(half, edge, -LINE_IN, 2 * LINE_HALF_WIDTH - LINE_IN, whole, SURFACE_LINE,
                       line);
            add_edging(half, edge, 2 * LINE_HALF_WIDTH - LINE_IN, 0, whole, SURFACE_TARMAC, road);
        }
        add_edging(half, edge, 0, KERB_WIDTH, (stretch_t){0, ONE / 2}, SURFACE_KERB,
                   colour_mix(shade_of(half, THEME_KERB, ONE), shoulder, fade));
        add_edging(half, edge, 0, KERB_WIDTH, (stretch_t){ONE / 2, ONE}, SURFACE_LINE,
                   colour_mix(white, shoulder, fade));
        add_edging(half, edge, KERB_WIDTH, KERB_WIDTH + SHOULDER_WIDTH, whole, SURFACE_DIRT,
                   shoulder);
    }
}

/* In two parts, since the land bends where it stops being level. */
static void add_land(const half_t *half, border_t inner, border_t outer, surface_kind_t surface,
                     colour_t colour)
{
    border_t bend;
    for (size_t end = 0; end < 2; end++) {
        const roadside_land_t *land = &half->ends[end].sides[half->side > 0];
        inner.at[end] = min32(inner.at[end], land->width);
        outer.at[end] = clamp32(outer.at[end], inner.at[end], land->width);
        bend.at[end] = half->layout->has_hills ? clamp32(land->level, inner.at[end], outer.at[end])
                                               : outer.at[end];
    }
    add_strip(half, inner, bend, whole, surface, colour);
    add_strip(half, bend, outer, whole, surface, colour);
}

static border_t beyond(border_t border, length_t length)
{
    return (border_t){{border.at[0] + length, border.at[1] + length}};
}

static void add_surroundings(const half_t *half)
{
    const bool has_water =
        (half->theme.from->water_sides & (half->side > 0 ? SIDE_RIGHT : SIDE_LEFT)) != 0;
    const border_t verge = across(half, 3, KERB_WIDTH + SHOULDER_WIDTH);
    border_t shore = across(half, 3, 0);
    for (size_t end = 0; end < 2; end++) {
        body_t mark = half->ends->mark;
        mark.distance += (length_t)end * SEGMENT_LENGTH;
        shore.at[end] += has_water ? road_shore_at(half->layout->setup, &mark, ONE) : NO_SHORE;
    }
    if (half->layout->has_hills) {
        const colour_t ground = shade_of(half, THEME_GROUND, ONE);
        add_strip(half, across(half, -3, -2 * FORK_WEDGE),
                  across(half, -3, -KERB_WIDTH - SHOULDER_WIDTH), whole, SURFACE_GRASS, ground);
        add_land(half, verge, shore, SURFACE_GRASS, ground);
        add_land(half, shore, beyond(shore, FOAM_WIDTH), SURFACE_WATER,
                 shade_of(half, THEME_WATER, PERCENT(175)));
        add_land(half, beyond(shore, FOAM_WIDTH), beyond(shore, SHALLOWS_WIDTH), SURFACE_WATER,
                 shade_of(half, THEME_WATER, PERCENT(122)));
        shore = beyond(shore, SHALLOWS_WIDTH);
    }
    add_land(half, shore, beyond(shore, NO_SHORE), SURFACE_WATER, shade_of(half, THEME_WATER, ONE));
}

void road_model_add_ground(scene_t *scene, const road_layout_t *layout, const station_t *station)
{
    const vector_t middle = stunt_scene_view(scene->stunt, station->place);
    const length_t radius = station->road.split + station->road.half_width + 2 * SEGMENT_LENGTH;
    for (int32_t side = -1; side <= 1; side += 2) {
        const half_t half = {scene,
                             layout,
                             station,
                             side,
                             road_theme_at(layout->setup, &station->mark, side > 0),
                             fixed_share(layout->range - abs32(station->along), layout->range / 8)};
        if (stunt_scene_may_show(scene, middle, radius))
            add_road(&half, course_segment_index(station->mark.distance) % 2 == 0,
                     vector_length(middle));
        add_surroundings(&half);
    }
}
