/* Where cars and the centre line of a road are in space. */
#include "engine/road/attitude.h"
#include "engine/road/course.h"
#include "engine/road/road.h"

enum { X, Y, Z, W };

/* Wraps at two turns, not one, so that half of it is continuous too. */
static angle_t heading_angle(int64_t heading)
{
    const int64_t two_turns = 13176795; /* 4 pi CURVATURE_ONE */
    return (angle_t)(heading % two_turns * 2 * TURN / two_turns);
}

static void displace(int64_t position[3], int64_t heading, length_t forward, length_t right)
{
    const int64_t sine = fixed_sin(heading_angle(heading));
    const int64_t cosine = fixed_cos(heading_angle(heading));
    position[X] += (forward * sine + right * cosine) / ONE;
    position[Z] += (right * sine - forward * cosine) / ONE;
}

/* Follows the centre line for part of the segment at the mark. */
static void follow(track_cursor_t *cursor, const setup_t *setup, length_t length)
{
    body_t middle = cursor->mark;
    middle.distance += length / 2;
    const cross_section_t road = course_cross_section(setup, &middle);
    const int64_t turn = (int64_t)road.curvature * length / METRE;
    displace(cursor->position, cursor->heading + turn / 2, length, 0);
    cursor->position[Y] += (int64_t)road.slope * length / ONE;
    cursor->heading += turn;
}

track_cursor_t road_cursor_start(const setup_t *setup)
{
    return (track_cursor_t){
        .mark = {.stage = setup->event.stage, .from_stage = setup->event.stage}};
}

void road_cursor_advance(track_cursor_t *cursor, const setup_t *setup, number_t route)
{
    body_t *mark = &cursor->mark;
    follow(cursor, setup, SEGMENT_LENGTH);
    const length_t side = cursor->forks < MAX_FORKS && (route >> cursor->forks & 1) != 0 ? 1 : -1;
    mark->offset = side;
    cursor->segments++;
    if (course_advance(setup, mark, SEGMENT_LENGTH)) {
        displace(cursor->position, cursor->heading, 0, side - mark->offset);
        cursor->legs++;
        cursor->forks += mark->branch != 0;
    }
}

static void catch_up(track_cursor_t *cursor, const setup_t *setup, const road_car_t *car,
                     ticks_t tick)
{
    if (cursor->segments == 0)
        *cursor = road_cursor_start(setup);
    /* No car covers a segment in under three ticks; a forged state must not walk for ever. */
    while (cursor->segments <= tick / 3 &&
           (cursor->legs < car->handling.legs ||
            cursor->mark.distance + SEGMENT_LENGTH <= car->body.distance))
        road_cursor_advance(cursor, setup, car->handling.route);
}

static void rotate_about(int64_t rotation[4], int axis, angle_t angle)
{
    const int next = (axis + 1) % 3;
    const int last = (axis + 2) % 3;
    const int64_t sine = fixed_sin(angle / 2);
    const int64_t cosine = fixed_cos(angle / 2);
    const int64_t before[4] = {rotation[X], rotation[Y], rotation[Z], rotation[W]};
    rotation[axis] = (before[axis] * cosine + before[W] * sine) / ONE;
    rotation[next] = (before[next] * cosine + before[last] * sine) / ONE;
    rotation[last] = (before[last] * cosine - before[next] * sine) / ONE;
    rotation[W] = (before[W] * cosine - before[axis] * sine) / ONE;
}

car_pose_t road_car_pose(track_cursor_t *cursor, const setup_t *setup, const road_car_t *car,
                         ticks_t tick)
{
    catch_up(cursor, setup, car, tick);
    track_cursor_t here = *cursor;
    follow(&here, setup,
           clamp32(car->body.distance - here.mark.distance, MIN_DISTANCE, SEGMENT_LENGTH));
    displace(here.position, here.heading, 0, car->body.offset);

    const attitude_t attitude = attitude_of(car, tick);
    int64_t rotation[4] = {[W] = QUATERNION_ONE};
    rotate_about(rotation, Y, -heading_angle(here.heading) - attitude.yaw);
    rotate_about(rotation, X,
                 angle_of_slope(course_cross_section(setup, &car->body).slope) + attitude.pitch);
    rotate_about(rotation, Z, -attitude.roll);

    car_pose_t pose = {
        .position = {here.position[X], here.position[Y] + attitude.lift, here.position[Z]}};
    int64_t square = 0;
    for (int i = X; i <= W; i++)
        square += rotation[i] * rotation[i];
    const int64_t norm = fixed_root((uint64_t)square);
    for (int i = X; i <= W; i++)
        pose.rotation[i] = (int32_t)(rotation[i] * QUATERNION_ONE / norm);
    return pose;
}

static car_pose_t car_pose(track_cursor_t *cursor, const setup_t *setup, const state_t *state,
                           int32_t car)
{
    return road_car_pose(cursor, setup, &state->road.cars[car], state->race.tick);
}

static void centre_line(int64_t position[3], track_cursor_t *cursor, const setup_t *setup,
                        const state_t *state, int32_t lap, length_t distance)
{
    const number_t route = state->road.cars[0].handling.route;
    if (cursor->segments == 0) {
        const int32_t legs = setup->event.mode == MODE_TRIAL ? 0 : min32(lap, MAX_STAGES);
        *cursor = road_cursor_start(setup);
        while (cursor->legs < legs || cursor->mark.distance < 0)
            road_cursor_advance(cursor, setup, route);
        cursor->segments_before_lap = cursor->segments;
    }
    while (cursor->segments - cursor->segments_before_lap < distance / SEGMENT_LENGTH)
        road_cursor_advance(cursor, setup, route);
    for (int axis = X; axis <= Z; axis++)
        position[axis] = cursor->position[axis];
}

static int32_t segment_count(const track_t *track, int32_t stage)
{
    return track->stages[stage].segment_count;
}

static int32_t curvature(track_cursor_t *cursor, const track_t *track, int32_t stage,
                         int32_t segment)
{
    (void)cursor;
    return track->segments[track->stages[stage].first_segment + segment].curvature;
}

const geometry_t road_geometry = {.car_pose = car_pose,
                                  .centre_line = centre_line,
                                  .segment_count = segment_count,
                                  .curvature = curvature};
