/* Trestles: a cap behind the road, and a leg from each of its ends to the ground. They are found by
 * probing the faces around a lane, so they suit any model. */
#include "engine/art/catalogue.h"
#include "engine/stunt_scene/decor_layout.h"

enum {
    SPACING = 32 * METRE, /* half that where the road is steep or turned over */
    LEAST_HEIGHT = CENTIMETRES(250),
    MOST_HALF_WIDTH = 20 * METRE,
    OVERHANG = CENTIMETRES(140),
    CAP_DEPTH = CENTIMETRES(75), /* from the back of the road to the middle of the cap */
    HEADROOM = 7 * METRE,
    LONGEST_LEG = 400 * METRE,
    BRACED_HEIGHT = 15 * METRE, /* of each cross between two legs */
    MAX_TRESTLES = 16,
};

typedef struct {
    decor_cell_t *cell;
    const survey_t *survey;
    const landscape_t *landscape;
    const tile_t *tile;
    int32_t count;
    vector_t places[MAX_TRESTLES];
} trestle_builder_t;

/* A place on a lane. */
typedef struct {
    vector_t at, up, right, ahead;
} lane_pose_t;

static void add_beam(decor_cell_t *cell, beam_kind_t kind, vector_t from, vector_t to,
                     vector_t facing)
{
    const vector_t along = vector_unit(vector_sub(to, from));
    const vector_t side = vector_unit(vector_cross(along, facing));
    if (cell->beam_count < MAX_CELL_BEAMS)
        cell->beams[cell->beam_count++] =
            (decor_beam_t){{from, to},
                           {vector_shortened(side), vector_shortened(vector_cross(along, side))},
                           kind};
}

static bool has_road(const world_t *world, const lane_pose_t *pose, length_t offset)
{
    const vector_t above =
        vector_move(vector_move(pose->at, pose->right, offset), pose->up, METRE * 3 / 4);
    surface_hit_t hit;
    return world_cast(&hit, world, above, vector_negate(pose->up), METRE * 3 / 2) &&
           !surface_is_land(hit.surface) && vector_dot(hit.normal, pose->up) > PERCENT(85);
}

static length_t half_width(const world_t *world, const lane_pose_t *pose, int32_t side)
{
    length_t width = 0;
    for (length_t step = 4 * METRE; step >= METRE / 2; step /= 2) {
        while (width + step <= MOST_HALF_WIDTH && has_road(world, pose, side * (width + step)))
            width += step;
    }
    return width;
}

/* Whether a beam would touch nothing, and leave room for a car on whatever it passes over. */
static bool is_clear(const survey_t *survey, vector_t from, vector_t to)
{
    enum { PROBE_SPACING = 2 * METRE, LANE_HALF_WIDTH = 5 * METRE };
    const length_t length = vector_length(vector_sub(to, from));
    const vector_t along = vector_unit(vector_sub(to, from));
    surface_hit_t hit;
    if (world_cast(&hit, survey->world, from, along, length) && !surface_is_land(hit.surface))
        return false;
    for (length_t gone = PROBE_SPACING; gone < length; gone += PROBE_SPACING) {
        const vector_t point = vector_move(from, along, gone);
        if ((world_cast(&hit, survey->world, point, vector_negate(VECTOR_UP), HEADROOM) &&
             !surface_is_land(hit.surface)) ||
            survey_is_near_route(survey, point, LANE_HALF_WIDTH))
            return false;
    }
    return true;
}

/* A leg leans out no further than it must, to miss what is below. */
static bool find_foot(vector_t *foot, const survey_t *survey, vector_t top, vector_t outward)
{
    static const ratio_t leans[] = {PERCENT(8), PERCENT(22), PERCENT(38), PERCENT(60)};
    for (size_t i = 0; i < COUNT_OF(leans); i++) {
        const vector_t down = vector_unit(vector_move((vector_t){0, -ONE, 0}, outward, leans[i]));
        surface_hit_t hit;
        if (!world_cast(&hit, survey->world, top, down, LONGEST_LEG) || hit.distance < METRE)
            return false;
        *foot = vector_move(top, down, hit.distance);
        if (surface_is_land(hit.surface) && survey_is_unbuilt(survey, *foot, METRE, METRE / 2) &&
            is_clear(survey, top, *foot))
            return true;
    }
    return false;
}

static void add_braces(const trestle_builder_t *builder, const vector_t tops[2],
                       const vector_t feet[2], vector_t facing)
{
    const length_t height = min32(tops[0].y - feet[0].y, tops[1].y - feet[1].y);
    const int32_t crosses = min32((height + BRACED_HEIGHT / 2) / BRACED_HEIGHT, 4);
    for (int32_t i = 0; i < crosses; i++) {
        vector_t upper[2];
        vector_t lower[2];
        for (size_t leg = 0; leg < 2; leg++) {
            upper[leg] = vector_mix(tops[leg], feet[leg], PERCENT(94) * i / crosses);
            lower[leg] = vector_mix(tops[leg], feet[leg], PERCENT(94) * (i + 1) / crosses);
        }
        if (!is_clear(builder->survey, upper[0], lower[1]) ||
            !is_clear(builder->survey, upper[1], lower[0]))
            return;
        add_beam(builder->cell, BEAM_BRACE, upper[0], lower[1], facing);
        add_beam(builder->cell, BEAM_BRACE, upper[1], lower[0], facing);
    }
}

/* A parapet hides the ground, so a raised road has a lamp or a flag on each leg. */
static void add_post(const trestle_builder_t *builder, const lane_pose_t *pose, vector_t top,
                     int32_t side)
{
    decor_cell_t *cell = builder->cell;
    decor_prop_t prop = decor_prop((prop_choice_t){builder->landscape->post_art, 115},
                                   vector_move(top, VECTOR_UP, CAP_DEPTH / 2), pose->ahead);
    surface_hit_t hit;
    prop.is_mirrored = side < 0;
    prop.serial = (uint8_t)(4 * builder->count);
    if (cell->prop_count < MAX_CELL_PROPS &&
        !survey_is_near_route(builder->survey, vector_move(top, VECTOR_UP, 3 * METRE), 7 * METRE) &&
        !world_cast(&hit, builder->survey->world, top, VECTOR_UP, decor_prop_radius(&prop)))
        cell->props[cell->prop_count++] = prop;
}

/* Where pieces overlap, another road may pass just under this one. */
static bool has_road_close_below(const survey_t *survey, const vector_t tops[2], vector_t down)
{
    enum { PARTS = 4, DEPTH = 4 * METRE };
    for (int32_t i = 0; i <= PARTS; i++) {
        const vector_t point = vector_mix(tops[0], tops[1], ONE * i / PARTS);
        surface_hit_t hit;
        if ((world_cast(&hit, survey->world, point, down, DEPTH) && hit.surface <= SURFACE_ICE) ||
            survey_is_near_route(survey, vector_move(point, down, DEPTH), DEPTH))
            return true;
    }
    return false;
}

static bool add_trestle(const trestle_builder_t *builder, const lane_pose_t *pose)
{
    const world_t *world = builder->survey->world;
    const length_t widths[2] = {half_width(world, pose, -1), half_width(world, pose, 1)};
    if (min32(widths[0], widths[1]) == 0 || abs32(widths[0] - widths[1]) > 3 * METRE)
        return false;
    const vector_t behind = vector_negate(pose->up);
    const vector_t inside = vector_move(pose->at, behind, METRE / 2);
    surface_hit_t back;
    const bool is_thick =
        world_cast(&back, world, inside, behind, METRE) && !surface_is_land(back.surface);
    const vector_t middle =
        vector_move(inside, behind, CAP_DEPTH + (is_thick ? back.distance : -METRE / 4));
    const vector_t across = vector_unit(vector_level(pose->right));
    const bool is_on_edge = abs32(pose->right.y) > PERCENT(70);
    vector_t tops[2];
    vector_t feet[2];
    bool stands[2];
    for (int32_t leg = 0; leg < 2; leg++) {
        const int32_t side = 2 * leg - 1;
        tops[leg] = vector_move(middle, pose->right, side * (widths[leg] + OVERHANG));
        stands[leg] = find_foot(&feet[leg], builder->survey, tops[leg],
                                is_on_edge ? vector_unit(vector_level(behind))
                                           : vector_times(across, side, 1));
    }
    if ((!stands[0] && !stands[1]) ||
        (pose->up.y > PERCENT(70) && has_road_close_below(builder->survey, tops, behind)))
        return false;
    const vector_t facing = vector_cross(VECTOR_UP, across);
    add_beam(builder->cell, BEAM_CAP, tops[0], tops[1], pose->up);
    for (int32_t leg = 0; leg < 2; leg++) {
        if (stands[leg])
            add_beam(builder->cell, BEAM_LEG, tops[leg], feet[leg],
                     is_on_edge ? pose->ahead : facing);
        if (pose->up.y > PERCENT(85) && is_thick)
            add_post(builder, pose, tops[leg], 2 * leg - 1);
    }
    if (stands[0] && stands[1] && pose->up.y > PERCENT(20) && !is_on_edge)
        add_braces(builder, tops, feet, facing);
    return true;
}

static length_t spacing_at(const lane_point_t *point)
{
    return point->up.y > PERCENT(80) ? SPACING : SPACING / 2;
}

/* A trestle at a share of the way from one point of a lane to the next, if none is near. */
static void try_trestle(trestle_builder_t *builder, const lane_point_t *point, ratio_t share)
{
    const world_t *world = builder->survey->world;
    const tile_t *tile = builder->tile;
    const vector_t from = tile_offset(tile, point[0].at);
    const vector_t to = tile_offset(tile, point[1].at);
    lane_pose_t pose = {.at = vector_add(tile_origin(tile, &world->models[tile->model]),
                                         vector_mix(from, to, share))};
    if (builder->count == MAX_TRESTLES || !survey_holds(builder->survey, pose.at) ||
        pose.at.y - tile->floor * HEIGHT_UNIT < LEAST_HEIGHT)
        return;
    for (int32_t i = 0; i < builder->count; i++) {
        if (vector_is_within(vector_sub(builder->places[i], pose.at), spacing_at(point) / 2))
            return;
    }
    pose.up = vector_unit(vector_turned(
        vector_mix(vector_of(point[0].up), vector_of(point[1].up), share), tile->turns));
    pose.ahead = vector_unit(vector_sub(to, from));
    pose.right = vector_unit(vector_cross(pose.ahead, pose.up));
    if (has_road(world, &pose, 0) && add_trestle(builder, &pose))
        builder->places[builder->count++] = pose.at;
}

/* How many trestles are due from one point of a lane to the next. */
static ratio_t trestles_due(const lane_point_t *point)
{
    const int32_t length = vector_length(vector_sub(vector_of(point[1].at), vector_of(point->at)));
    return scale_by(length * MODEL_UNIT, ONE, min32(spacing_at(point), spacing_at(point + 1)));
}

static bool is_raised(const trestle_builder_t *builder, const lane_point_t *point)
{
    const tile_t *tile = builder->tile;
    return point->at.y * MODEL_UNIT + (tile->height - tile->floor) * HEIGHT_UNIT >= LEAST_HEIGHT;
}

/* Spaces them evenly, and alike from either end. Returns whether any of the lane is raised. */
static bool support_lane(trestle_builder_t *builder, index_range_t range)
{
    const lane_point_t *points = &builder->survey->world->points[range.first];
    bool has_height = false;
    for (size_t i = 0; i < range.count; i++)
        has_height |= is_raised(builder, &points[i]);
    int64_t total = 0;
    for (size_t i = 0; has_height && i + 1 < range.count; i++)
        total += trestles_due(&points[i]);
    const int64_t count = total / ONE + (total % ONE >= ONE / 2 || total < ONE);
    int64_t next = total / count / 2;
    for (size_t i = 0; total > 0 && i + 1 < range.count; i++) {
        const ratio_t due = trestles_due(&points[i]);
        for (; next < due; next += total / count)
            try_trestle(builder, &points[i], fixed_share((int32_t)next, due));
        next -= due;
    }
    return has_height;
}

static bool has_raised_tarmac(const world_t *world, const tile_t *tile)
{
    const index_range_t clusters = world->models[tile->model].clusters[MESH_COARSE];
    const length_t lift = (tile->height - tile->floor) * HEIGHT_UNIT;
    for (size_t i = 0; i < clusters.count; i++) {
        const cluster_t *cluster = &world->clusters[clusters.first + i];
        for (size_t k = 0; k < cluster->face_count; k++) {
            const tile_face_t *face = &world->faces[cluster->first_face + k];
            if (face->surface <= SURFACE_ICE &&
                lift + world->vertices[face->corners[0]].y * MODEL_UNIT >= 2 * LEAST_HEIGHT)
                return true;
        }
    }
    return false;
}

void decor_add_supports(decor_cell_t *cell, const survey_t *survey, const landscape_t *landscape)
{
    enum { MOST_POINTS_TRIED = 8192 };
    const world_t *world = survey->world;
    trestle_builder_t builder = {cell, survey, landscape, .count = 0};
    tile_search_t search = world_search(world, survey->centre, 0);
    while (survey->has_tiles && (builder.tile = world_next_tile(&search)) != NULL) {
        bool is_done = false;
        for (uint16_t piece = builder.tile->first_piece; piece != NO_PIECE;
             piece = world->pieces[piece].next_in_tile)
            is_done |= support_lane(&builder, world->pieces[piece].points);
        /* A track does not say which lanes a tile off the route has. So every model's are tried,
         * and those fit that have road under them. */
        if (!is_done && has_raised_tarmac(world, builder.tile))
            support_lane(&builder, (index_range_t){0, (uint16_t)min32(world->header->counts.points,
                                                                      MOST_POINTS_TRIED)});
    }
}
