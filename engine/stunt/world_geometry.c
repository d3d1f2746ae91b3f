/* Where cars and the route are in a stunt track's space. */
#include "engine/stunt/rigid_body.h"
#include "engine/stunt/route.h"
#include "engine/stunt/stunt.h"

enum {
    MAX_GAP = 64 * METRE, /* out of earshot */
    BOW = 2 * SEGMENT_LENGTH,
    LEAST_STUNT_CURVATURE = CURVATURE_ONE / 130, /* any less is the way into a loop, or the like */
};

static car_pose_t car_pose(track_cursor_t *cursor, const setup_t *setup, const state_t *state,
                           int32_t car)
{
    enum { FINER = QUATERNION_ONE / FINE_ONE };
    (void)cursor;
    (void)setup;
    const stunt_car_t *own = &state->stunt.cars[car];
    const quaternion_t q = quaternion_unit(stunt_rotation(own));
    const vector_t place = vector_move(stunt_place(own), basis_of(q).up, -RIDE_HEIGHT);
    return (car_pose_t){{place.x, place.y, place.z},
                        {q.x * FINER, q.y * FINER, q.z * FINER, q.w * FINER}};
}

static gap_t car_gap(const state_t *state, int32_t listener, int32_t car)
{
    const stunt_car_t *own = &state->stunt.cars[listener];
    const vector_t gap =
        vector_limit(vector_sub(stunt_place(&state->stunt.cars[car]), stunt_place(own)), MAX_GAP);
    return (gap_t){.along = vector_length(gap),
                   .across = vector_dot(gap, basis_of(stunt_gaze(own)).right) / 2};
}

static route_mark_t seek(track_cursor_t *cursor, waypoint_t *found, const world_t *world,
                         length_t distance)
{
    route_mark_t mark =
        cursor->segments == 0 ? route_start(world) : (route_mark_t){cursor->piece, cursor->step};
    *found = route_seek(world, &mark, distance);
    *cursor = (track_cursor_t){.segments = 1, .piece = mark.piece, .step = mark.step};
    return mark;
}

static void centre_line(int64_t position[3], track_cursor_t *cursor, const setup_t *setup,
                        const state_t *state, int32_t lap, length_t distance)
{
    (void)state;
    (void)lap;
    waypoint_t point;
    seek(cursor, &point, &setup->track.world, distance);
    position[0] = point.at.x;
    position[1] = point.at.y;
    position[2] = point.at.z;
}

static int32_t segment_count(const track_t *track, int32_t stage)
{
    (void)stage;
    return route_lap_length(&track->world) / SEGMENT_LENGTH;
}

/* From how far the route bows, seen from above. Where the car is on its side, there is none. */
static int32_t curvature(track_cursor_t *cursor, const track_t *track, int32_t stage,
                         int32_t segment)
{
    (void)stage;
    const world_t *world = &track->world;
    const length_t distance = segment * SEGMENT_LENGTH + SEGMENT_LENGTH / 2;
    waypoint_t before;
    route_mark_t mark = seek(cursor, &before, world, max32(distance - BOW, 0));
    const waypoint_t here = route_seek(world, &mark, distance);
    const waypoint_t after =
        route_seek(world, &mark, min32(distance + BOW, route_lap_length(world) - 1));
    const vector_t chord = vector_limit(vector_sub(after.at, before.at), 4 * BOW);
    const length_t length = vector_length(vector_level(chord));
    const length_t bow = vector_dot(vector_limit(vector_sub(before.at, here.at), 4 * BOW),
                                    vector_unit(vector_cross(chord, VECTOR_UP)));
    if (min32(before.up.y, after.up.y) < ONE * 3 / 4 || length < BOW)
        return 0;
    const int32_t curvature = scale_by(bow, 8 * (int64_t)CURVATURE_ONE * METRE / length, length);
    return abs32(curvature) >= LEAST_STUNT_CURVATURE ? curvature : 0;
}

const geometry_t stunt_geometry = {car_pose, car_gap, centre_line, segment_count, curvature};
