/* Following a guide on a road. */
#include "engine/road/handling.h"
#include "engine/road/vehicle_specs.h"
#include "lib/search/follower.h"

enum { EDGE_MARGIN = CENTIMETRES(5), SETTLING_TICKS = 12 };

static int64_t progress_of(const state_t *state, int32_t car)
{
    const road_car_t *own = &state->road.cars[car];
    return ((int64_t)own->handling.legs << 32) + own->body.distance;
}

static void describe(guide_point_t *point, const state_t *state, const search_source_t *source)
{
    const body_t *body = &state->road.cars[source->car].body;
    const cross_section_t road = course_cross_section(&source->setup, body);
    point->progress = progress_of(state, source->car);
    point->turn = point->input.steer * ONE / STEER_MAX;
    point->road.stage = body->stage;
    point->road.curvature = road.curvature;
    point->road.room =
        road.split + road.half_width + GRIPPING_KERB - CAR_HALF_WIDTH / 2 - EDGE_MARGIN;
    point->road.offset = body->offset;
    point->road.side_speed = body->side_speed;
}

static follower_error_t locate(follower_t *follower, const guide_t *guide, const state_t *state,
                               int32_t car)
{
    const body_t *body = &state->road.cars[car].body;
    const int64_t progress = progress_of(state, car);
    const guide_point_t *point = &guide->points[follower->point];
    while (point < &guide->points[guide->last] && point[1].progress <= progress)
        point++;
    /* Just past the end of a stage, the last point is still on the one before. */
    const int64_t past = progress - point->progress;
    const bool is_beside = past >= 0 && past < MAX_DISTANCE;
    follower->point = (int32_t)(point - guide->points);
    follower->share = is_beside ? min32((int32_t)past, point->speed) * ONE / (point->speed + 1) : 0;
    return (follower_error_t){body->speed, abs32(body->offset - point->road.offset),
                              body->side_speed - point->road.side_speed,
                              .is_lost = is_beside && body->stage != point->road.stage};
}

/* A tweak stops at the edge of the road, so a large one follows that exactly. */
static length_t offset_within_road(const follower_aim_t *aim, int32_t sample)
{
    const guide_point_t *point = aim->point + min32(sample * LINE_SAMPLE_POINTS, aim->points_left);
    return clamp32(aim->offsets[sample], min32(-point->road.room - point->road.offset, 0),
                   max32(point->road.room - point->road.offset, 0));
}

static ratio_t steer(const follower_aim_t *aim, const state_t *state, const search_source_t *source)
{
    const body_t *body = &state->road.cars[source->car].body;
    const guide_point_t *point = aim->point;
    const length_t aside = offset_within_road(aim, 1);
    const speed_t crossing = (offset_within_road(aim, 2) - aside) / LINE_SAMPLE_POINTS;
    const length_t error = point->road.offset + fixed_mul(point->road.side_speed, aim->share) +
                           aside - body->offset +
                           (point->road.side_speed - body->side_speed) * LINE_SAMPLE_POINTS;
    const speed_t needed = crossing + error / SETTLING_TICKS +
                           handling_bend_push(point->road.curvature, body->speed) -
                           handling_bend_push(point->road.curvature, point->speed);
    const speed_t available = fixed_mul(source->setup.entrants[source->car].chassis.steering,
                                        handling_authority(body->speed));
    return aim->turn + scale_by(needed, ONE, max32(available, KMH(10)));
}

const follower_ops_t road_follower_ops = {
    .holding_ticks = 5,
    .tweak_points = SECONDS(5),
    .progress = progress_of,
    .describe = describe,
    .locate = locate,
    .steer = steer,
};
