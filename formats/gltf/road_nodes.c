#include "formats/gltf/track_nodes.h"
#include "formats/track/track_name.h"

#include "engine/art/catalogue.h"
#include "engine/road_scene/road_scene.h"

#include <math.h>

enum {
    MARGIN_SEGMENTS = 60,
    GRID_SEGMENTS = 8,
    GROUND_WIDTH = 40 * METRE,   /* any wider, and it would fold over inside a hairpin */
    UNTAKEN_LENGTH = 96 * METRE, /* past its line, of a branch that nobody drove */
    MAX_ROUTES = MAX_CARS + MAX_FORKS,
};

typedef struct {
    gltf_t *gltf;
    const setup_t *setup;
    gltf_surface_t road;
    json_t *scenery;
} builder_t;

/* One end of a segment. */
typedef struct {
    gltf_point_t middle;
    double heading; /* in radians, to the right */
    cross_section_t road;
    length_t ground_width[2]; /* beyond each edge */
} road_profile_t;

static road_profile_t profile_at(const setup_t *setup, const track_cursor_t *centreline)
{
    const body_t *mark = &centreline->mark;
    road_profile_t profile = {{(double)centreline->position[0] / METRE,
                               (double)centreline->position[1] / METRE,
                               (double)centreline->position[2] / METRE},
                              (double)centreline->heading / CURVATURE_ONE,
                              course_cross_section(setup, mark),
                              {GROUND_WIDTH, GROUND_WIDTH}};
    /* Each branch has half of the wedge, which widens about as a parabola does. */
    if (mark->branch != 0 && mark->distance < 0) {
        const int32_t metres = (mark->distance + FORK_PARTING) / METRE;
        profile.ground_width[mark->branch < 0] =
            min32(FORK_WEDGE + metres * metres * (METRE / 1100), GROUND_WIDTH);
    }
    return profile;
}

static gltf_point_t point_on(const road_profile_t *profile, length_t offset, length_t ahead,
                             double lift)
{
    const double right = (double)offset / METRE;
    const double forward = (double)ahead / METRE;
    return (gltf_point_t){
        profile->middle.x + right * cos(profile->heading) + forward * sin(profile->heading),
        profile->middle.y + lift + forward * profile->road.slope / ONE,
        profile->middle.z + right * sin(profile->heading) - forward * cos(profile->heading)};
}

/* `edges` has the left and right offsets at each end. Higher layers lie over lower ones. */
static void add_strip(builder_t *builder, const road_profile_t ends[2], length_t edges[2][2],
                      int32_t layer, colour_t colour)
{
    const double lift = 0.02 * layer;
    const gltf_point_t corners[4] = {
        point_on(&ends[0], edges[0][0], 0, lift), point_on(&ends[0], edges[0][1], 0, lift),
        point_on(&ends[1], edges[1][1], 0, lift), point_on(&ends[1], edges[1][0], 0, lift)};
    gltf_add_polygon(&builder->road, corners, 4, colour);
}

/* On one side, between two distances out from the edge of the road. */
static void add_verge(builder_t *builder, const road_profile_t ends[2], int32_t side, length_t from,
                      length_t to, colour_t colour)
{
    length_t edges[2][2];
    for (size_t i = 0; i < 2; i++) {
        const length_t edge = ends[i].road.split + ends[i].road.half_width;
        edges[i][side < 0] = side * (edge + min32(from, ends[i].ground_width[side > 0]));
        edges[i][side > 0] = side * (edge + min32(to, ends[i].ground_width[side > 0]));
    }
    add_strip(builder, ends, edges, 0, colour);
}

/* Across the road on one side of a widening, in thirds of its half width. */
static void add_band(builder_t *builder, const road_profile_t ends[2], int32_t side,
                     const int32_t thirds[2], length_t growth, int32_t layer, colour_t colour)
{
    length_t edges[2][2];
    for (size_t i = 0; i < 2; i++) {
        edges[i][0] = side * ends[i].road.split + ends[i].road.half_width * thirds[0] / 3 - growth;
        edges[i][1] = side * ends[i].road.split + ends[i].road.half_width * thirds[1] / 3 + growth;
    }
    add_strip(builder, ends, edges, layer, colour);
}

static void add_ground(builder_t *builder, const road_profile_t ends[2], const stage_t *stage,
                       bool is_odd)
{
    const theme_t *theme = &stage->theme;
    const colour_t line = theme_colour(theme, THEME_LINE);
    const colour_t ground = theme_colour(theme, THEME_GROUND);
    const bool is_split = ends[1].road.split != 0;
    const length_t shoulder = KERB_WIDTH + SHOULDER_WIDTH;
    const length_t shore = max32(stage->verge * TRACK_UNIT + METRE, shoulder);
    for (int32_t side = -1; side <= 1; side += 2) {
        const bool is_wet = (theme->water_sides & scenery_side_bit(side)) != 0;
        add_verge(builder, ends, side, 0, KERB_WIDTH,
                  is_odd ? line : theme_colour(theme, THEME_KERB));
        add_verge(builder, ends, side, KERB_WIDTH, shoulder, theme_colour(theme, THEME_SHOULDER));
        add_verge(builder, ends, side, shoulder, shore, ground);
        add_verge(builder, ends, side, shore, GROUND_WIDTH,
                  is_wet ? theme_colour(theme, THEME_WATER) : ground);
        if (side < 0 || is_split)
            add_band(builder, ends, side, (int32_t[2]){-3, 3}, 0, 0,
                     theme_colour(theme, THEME_ROAD));
        for (int32_t third = -1; third <= 1 && is_odd && (side < 0 || is_split); third += 2)
            add_band(builder, ends, side, (int32_t[2]){third, third}, LINE_HALF_WIDTH, 1, line);
    }
    if (is_split)
        add_strip(builder, ends,
                  (length_t[2][2]){{-ends[0].road.split, ends[0].road.split},
                                   {-ends[1].road.split, ends[1].road.split}},
                  -1, ground);
}

static void add_sprite(builder_t *builder, const sprite_t *sprite, gltf_point_t at, double heading)
{
    const track_t *track = &builder->setup->track;
    const tints_t tints = {sprite->paint, theme_colour(sprite->theme, THEME_FOLIAGE),
                           theme_colour(sprite->theme, THEME_STONE), .light = COLOUR_WHITE};
    const double half_turn = -(heading + sprite->yaw * (2 * M_PI / TURN)) / 2;
    json_t *node = json_pack("{s:s, s:i, s:[f,f,f], s:[f,f,f,f], s:[f,f,f]}", "name",
                             track_art_name(track, sprite->art).text, "mesh",
                             gltf_add_art(builder->gltf, track, sprite->art, &tints), "translation",
                             at.x, at.y, at.z, "rotation", 0.0, sin(half_turn), 0.0, cos(half_turn),
                             "scale", (double)sprite->scale[0] / ONE,
                             (double)sprite->scale[1] / ONE, (double)sprite->scale[2] / ONE);
    json_array_append_new(builder->scenery, json_integer(gltf_add(builder->gltf, "nodes", node)));
}

static void add_prop(builder_t *builder, const track_cursor_t *centreline,
                     const road_profile_t *profile, const prop_t *prop)
{
    sprite_t sprite = {prop->row->art,
                       .theme = &course_stage(builder->setup, &centreline->mark)->theme};
    const bool spans = prop->row->sides == 0 && sprite.art != ART_FORK_SIGN;
    const length_t reach = profile->road.split + profile->road.half_width + prop->reach;
    const track_t *track = &builder->setup->track;
    const art_role_t role = track_art(track, sprite.art)->role;
    const bool is_scenery =
        (role >= ROLE_PROP && role <= ROLE_SPAN) || prop->row->period == PERIOD_OF_LANDMARK;
    if (!is_scenery || sprite.art == ART_NONE || !track_has_art(track, sprite.art) ||
        prop->reach > profile->ground_width[prop->side > 0] || (spans && prop->side < 0))
        return;
    scene_style_prop(&sprite, track, prop);
    if (spans)
        sprite.scale[0] = reach / ART_SPAN_METRES;
    const gltf_point_t at = point_on(profile, spans ? 0 : prop->side * reach,
                                     prop->distance - centreline->mark.distance, 0);
    add_sprite(builder, &sprite, at, profile->heading);
    if (sprite.art == ART_GANTRY) {
        const bool is_start = centreline->legs == 0 || builder->setup->event.mode == MODE_TRIAL;
        const int32_t banner = centreline->mark.stage == centreline->mark.from_stage
                                   ? ART_GOAL_BANNER
                                   : ART_CHECKPOINT_BANNER;
        sprite.art = is_start ? ART_START_BANNER : banner;
        add_sprite(builder, &sprite, at, profile->heading);
    }
}

static void add_segment(builder_t *builder, const track_cursor_t *from, const track_cursor_t *to)
{
    const setup_t *setup = builder->setup;
    const int32_t index = course_segment_index(from->mark.distance);
    road_profile_t ends[2] = {profile_at(setup, from), profile_at(setup, to)};
    /* The next centre line has moved onto its branch. */
    if (to->forks != from->forks) {
        ends[1].road.split = ends[1].road.half_width + FORK_WEDGE;
        ends[1].middle = point_on(&ends[1], -to->mark.branch * ends[1].road.split, 0, 0);
        ends[1].ground_width[0] = ends[1].ground_width[1] = GROUND_WIDTH;
    }
    add_ground(builder, ends, course_stage(setup, &from->mark), index % 2 != 0);
    scenery_match_t matches[MAX_SCENERY_MATCHES];
    const int32_t count = scenery_beside(matches, setup, &from->mark, index,
                                         &(scenery_filter_t){SIDE_BOTH, 1, false, INT32_MAX, 0});
    for (int32_t i = 0; i < count; i++) {
        for (int32_t side = -1; side <= 1; side += 2) {
            const prop_t prop = scenery_place(matches[i].row, index, side);
            if (matches[i].sides & scenery_side_bit(side))
                add_prop(builder, from, &ends[0], &prop);
        }
    }
}

static void add_grid(builder_t *builder)
{
    track_cursor_t ends[2] = {road_cursor_start(builder->setup), road_cursor_start(builder->setup)};
    for (int32_t index = -GRID_SEGMENTS; index < 0; index++) {
        for (int32_t i = 0; i < 2; i++)
            ends[i].position[2] = -(ends[i].mark.distance = (index + i) * SEGMENT_LENGTH);
        add_segment(builder, &ends[0], &ends[1]);
    }
}

/* Whether an earlier route has come the same way. */
static bool is_already_added(const number_t routes[], int32_t count, int32_t forks)
{
    const uint32_t taken = (UINT32_C(1) << min32(forks, MAX_FORKS)) - 1;
    for (int32_t i = 0; i < count; i++) {
        if (((uint32_t)(routes[i] ^ routes[count]) & taken) == 0)
            return true;
    }
    return false;
}

/* The last of `routes`, up to a little way past so many forks. */
static void add_route(builder_t *builder, const driven_extent_t *extent, const number_t routes[],
                      int32_t count, int32_t forks)
{
    track_cursor_t centreline = road_cursor_start(builder->setup);
    while (centreline.segments < extent->last_segment + MARGIN_SEGMENTS &&
           (centreline.forks < forks || centreline.mark.distance < UNTAKEN_LENGTH)) {
        const track_cursor_t before = centreline;
        road_cursor_advance(&centreline, builder->setup, routes[count]);
        if (before.segments >= extent->first_segment - MARGIN_SEGMENTS &&
            !is_already_added(routes, count, before.forks))
            add_segment(builder, &before, &centreline);
    }
}

int gltf_add_road(gltf_t *gltf, const setup_t *setup, const driven_extent_t *extent)
{
    builder_t builder = {gltf, setup, .scenery = json_array()};
    number_t routes[MAX_ROUTES];
    int32_t count = 0;
    if (extent->first_segment < MARGIN_SEGMENTS)
        add_grid(&builder);
    for (; count < setup->event.cars; count++) {
        routes[count] = extent->routes[count];
        add_route(&builder, extent, routes, count, INT32_MAX);
    }
    for (int32_t fork = 0;
         setup->event.mode == MODE_ARCADE && fork < track_fork_depth(&setup->track);
         fork++, count++) {
        routes[count] = extent->routes[0] ^ 1 << fork;
        add_route(&builder, extent, routes, count, fork + 1);
    }
    json_t *node = json_pack("{s:s, s:i}", "name", "Track", "mesh",
                             gltf_add_surface(gltf, "Road", &builder.road));
    if (json_array_size(builder.scenery) != 0)
        json_object_set(node, "children", builder.scenery);
    json_decref(builder.scenery);
    return gltf_add(gltf, "nodes", node);
}
