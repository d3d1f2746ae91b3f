#include "engine/road_scene/road_strip.h"

#include "engine/road_scene/stage_look.h"

enum {
    NEAREST_SLICE = METRE / 2,
    CURVATURES_PER_RATIO = CURVATURE_ONE / ONE,
    MAX_GRADIENT = 12 * CURVATURE_ONE,
};

/* A line drawn on the ground by its curvature. */
typedef struct {
    length_t x;
    int32_t gradient; /* in 1/CURVATURE_ONE */
} ground_line_t;

typedef struct {
    body_t marks[2];
    int32_t own; /* the road that the trace follows, once the fork has parted */
    int32_t legs;
    bool has_parted;
    bool follows_branch; /* the car has chosen, so the trace is of its road and not of the divide */
    ratio_t reveal;      /* of the bends and hills beyond a fork's line */
    ground_line_t centre, split;
    length_t y;
} walk_t;

static void bend(ground_line_t *trace, int32_t curvature, int32_t metres)
{
    const int32_t turn = mul16(curvature, metres);
    trace->x += (trace->gradient + turn / 2) / CURVATURES_PER_RATIO * metres;
    trace->gradient = clamp32(trace->gradient + turn, -MAX_GRADIENT, MAX_GRADIENT);
}

/* Slices are closer together near the camera, and fixed to the road so that they do not swim. */
static int32_t run_bits_at(const road_strip_t *strip, const body_t *mark, length_t z)
{
    const detail_t *detail = strip->scene->detail;
    int32_t bits = detail->slice_bits;
    if (z <= detail->doublings[0])
        return bits;
    const length_t left =
        course_end(strip->setup, course_stage(strip->setup, mark)) - mark->distance;
    for (size_t i = 0; i < COUNT_OF(detail->doublings) && z > detail->doublings[i]; i++) {
        const length_t doubled = 2 * METRE << bits;
        bits += ((mark->distance - MIN_DISTANCE) & (doubled - 1)) == 0 && left >= doubled;
    }
    return bits;
}

static void part(walk_t *walk, const setup_t *setup, const body_t *own)
{
    const stage_t *from = &setup->track.stages[own->from_stage];
    walk->has_parted = true;
    walk->split.x =
        course_segment(setup, from, from->segment_count)->half_width * TRACK_UNIT + FORK_WEDGE;
    for (int32_t road = 0; road < 2; road++) {
        walk->marks[road] = *own;
        walk->marks[road].branch = 2 * road - 1;
        walk->marks[road].stage = course_next(setup, own->from_stage, 2 * road - 1);
    }
    for (length_t at = -FORK_PARTING; at < own->distance; at += SEGMENT_LENGTH)
        bend(&walk->split, course_parting_curvature(course_segment_index(at)),
             min32(own->distance - at, SEGMENT_LENGTH) / METRE);
}

static walk_t begin_walk(road_strip_t *strip, length_t first_distance)
{
    const body_t *body = &strip->body;
    walk_t walk = {.marks = {*body, *body}, .reveal = ONE};
    walk.marks[0].distance = walk.marks[1].distance = first_distance;
    strip->scene->presence[0] = strip->scene->presence[1] = ONE;
    if (body->branch != 0 && body->distance < 0) {
        const body_t own = walk.marks[0];
        const ratio_t through = fixed_share(body->distance + FORK_PARTING, FORK_PARTING);
        part(&walk, strip->setup, &own);
        walk.own = body->branch > 0;
        walk.follows_branch = true;
        walk.reveal = fixed_smooth(through);
        strip->scene->presence[1 - walk.own] = fixed_smooth(2 * (ONE - through));
    }
    return walk;
}

/* Returns false at a second fork, which one road strip cannot show. */
static bool walk_on(walk_t *walk, const road_strip_t *strip, length_t z, int32_t metres)
{
    const setup_t *setup = strip->setup;
    const int32_t view_metres = strip->scene->detail->view_metres;
    body_t middle = walk->marks[walk->own];
    middle.distance += mul16(metres, METRE / 2);
    const cross_section_t road = course_cross_section(setup, &middle);
    const bool is_parting = walk->has_parted && middle.distance < 0 && middle.branch != 0;
    const ratio_t shown = walk->has_parted && !is_parting ? walk->reveal : ONE;
    /* Hills flatten over the far half of the view, so that none rises out of nowhere. */
    const ratio_t relief =
        road.slope == 0
            ? 0
            : fixed_mul(shown, fixed_smooth(fixed_share(view_metres - z / METRE, view_metres / 2)));
    bend(&walk->centre, is_parting && !walk->follows_branch ? 0 : fixed_mul(road.curvature, shown),
         metres);
    if (walk->has_parted)
        bend(&walk->split, is_parting ? abs32(road.curvature) : 0, metres);
    walk->y += mul16(fixed_mul(road.slope, relief), metres);

    bool is_new_fork = false;
    for (int32_t i = 0; i < 2; i++) {
        if (course_advance(setup, &walk->marks[i], metres * METRE) && i == walk->own) {
            walk->legs++;
            is_new_fork = walk->marks[i].branch != 0;
        }
    }
    if (!is_new_fork || walk->has_parted)
        return !is_new_fork;
    const body_t own = walk->marks[0];
    part(walk, setup, &own);
    walk->reveal = 0;
    return true;
}

/* Returns the split of a widening. */
static length_t lay_road(road_span_t *span, const setup_t *setup, const walk_t *walk, int32_t road)
{
    const body_t *mark = &walk->marks[road];
    const cross_section_t crossing = course_cross_section(setup, mark);
    const bool is_hidden = walk->has_parted && road != walk->own;
    span->theme = road_theme_at(setup, mark, road);
    const uint16_t water_sides = is_hidden ? 0 : span->theme.from->water_sides;
    const length_t shore = water_sides != 0
                               ? road_shore_at(setup, mark, walk->has_parted ? walk->reveal : ONE)
                               : NO_SHORE;
    span->half_width = crossing.half_width;
    span->shores[0] = water_sides & SIDE_LEFT ? shore : NO_SHORE;
    span->shores[1] = water_sides & SIDE_RIGHT ? shore : NO_SHORE;
    return crossing.split;
}

static void lay_roads(road_span_t roads[2], const setup_t *setup, const walk_t *walk)
{
    length_t split = lay_road(&roads[0], setup, walk, 0);
    length_t middle = walk->centre.x;
    if (walk->has_parted) {
        lay_road(&roads[1], setup, walk, 1);
        split = walk->split.x;
        middle += walk->follows_branch ? toward(1 - 2 * walk->own, split) : 0;
    } else {
        roads[1] = roads[0];
        if (roads[0].theme.share != 0)
            roads[1].theme = road_theme_at(setup, &walk->marks[1], 1);
    }
    roads[0].x = middle - split;
    roads[1].x = middle + split;
}

static ratio_t haze_at(int32_t thickness, length_t z)
{
    const int32_t depth = mul16(thickness, max32(0, z / METRE - 16));
    return fixed_share(depth, depth + 300000);
}

/* The traced line and its height, under the camera or the car. */
typedef struct {
    ground_line_t trace;
    length_t y;
} ground_point_t;

static ratio_t slope_over(length_t rise, length_t run)
{
    return toward(side_of(rise), fixed_share(abs32(rise), run));
}

/* Moves and shears the traced ground so that the camera is at the origin, looking its way. */
static void aim(road_strip_t *strip, const ground_point_t *eye, const ground_point_t *car)
{
    scene_t *scene = strip->scene;
    const road_camera_t *camera = &strip->camera;
    const cross_section_t road = course_cross_section(strip->setup, &strip->body);
    const ratio_t road_heading = car->trace.gradient / CURVATURES_PER_RATIO;
    const length_t middle = car->trace.x + (camera->pans ? strip->body.offset : camera->offset);
    ratio_t heading = road_heading;
    ratio_t tilt = fixed_mul(road.slope, camera->tilt);
    if (camera->pans) {
        heading = slope_over(middle - eye->trace.x - camera->offset, camera->back);
        tilt = slope_over(car->y - eye->y, camera->back);
        scene->heading =
            angle_wrap(scene->heading + angle_of_slope(clamp32(heading - road_heading, -ONE, ONE)));
    }
    scene->pitch = -tilt;
    scene->bend = clamp32(fixed_mul(road.curvature, strip->body.speed) * 3, -ONE, ONE);
    for (int32_t i = 0; i < scene->slice_count; i++) {
        slice_t *slice = &scene->slices[i];
        const length_t past_car = slice->z - camera->back;
        const length_t shift = middle + fixed_scale_roughly(past_car, heading);
        slice->roads[0].x -= shift;
        slice->roads[1].x -= shift;
        slice->divide = (slice->roads[0].x + slice->roads[1].x) / 2;
        strip->slice_origins[i].x -= shift;
        slice->y -= car->y + fixed_scale_roughly(past_car, tilt) + camera->height;
    }
}

static ground_point_t ground_between(ground_line_t from, length_t from_y, const walk_t *to,
                                     ratio_t share)
{
    return (ground_point_t){{fixed_mix(from.x, to->centre.x, share),
                             fixed_mix(from.gradient, to->centre.gradient, share)},
                            fixed_mix(from_y, to->y, share)};
}

void road_strip_trace(road_strip_t *strip)
{
    scene_t *scene = strip->scene;
    const detail_t *detail = scene->detail;
    const length_t back = strip->camera.back;
    const length_t camera_distance = strip->body.distance - back;
    /* Start at or behind both the camera's nearest slice and the car. */
    const length_t start = min32(camera_distance + NEAREST_SLICE, strip->body.distance);
    const length_t first_distance =
        start - ((start - 2 * MIN_DISTANCE) & ((METRE << detail->slice_bits) - 1));
    walk_t walk = begin_walk(strip, max32(first_distance, MIN_DISTANCE));
    ground_point_t eye = {0};
    ground_point_t car = {0};
    scene->stripe_phase = (camera_distance - 2 * MIN_DISTANCE) % STRIPE_PERIOD;
    scene->slice_count = scene->forked_slices = 0;

    const int32_t thickness = detail->has_haze
                                  ? fixed_mix(scene->sky.from->haze_percent * 16,
                                              scene->sky.to->haze_percent * 16, scene->sky.share)
                                  : 0;
    slice_origin_t *origin = strip->slice_origins;
    slice_t *slice = scene->slices;
    bool goes_on = true;
    for (length_t z = first_distance - camera_distance;
         goes_on && z < detail->view_metres * METRE && scene->slice_count < detail->slices;
         origin++, slice++) {
        const int32_t bits = run_bits_at(strip, &walk.marks[walk.own], z);
        const ground_line_t centre = walk.centre;
        *origin = (slice_origin_t){{walk.marks[0], walk.marks[1]}, walk.legs, centre.x, bits};
        slice->y = walk.y;
        slice->z = z;
        slice->haze = haze_at(thickness, z);
        lay_roads(slice->roads, strip->setup, &walk);
        scene->slice_count++;
        scene->forked_slices += slice->roads[0].x != slice->roads[1].x;
        goes_on = walk_on(&walk, strip, z, 1 << bits) || scene->slice_count < 4;
        if (z <= 0 && strip->camera.pans)
            eye = ground_between(centre, slice->y, &walk, min32(shift_down(-z, bits), ONE));
        if (z <= back)
            car = ground_between(centre, slice->y, &walk, min32(shift_down(back - z, bits), ONE));
        z += METRE << bits;
    }
    aim(strip, &eye, &car);
}
