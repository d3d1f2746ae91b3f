#include "engine/race/pose.h"

#include "engine/road/attitude.h"
#include "engine/road/course.h"
#include "engine/stunt/rigid.h"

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
static void follow(survey_t *survey, const setup_t *setup, length_t length)
{
    body_t middle = survey->mark;
    middle.distance += length / 2;
    const crossing_t road = course_crossing(setup, &middle);
    const int64_t turn = (int64_t)road.curvature * length / METRE;
    displace(survey->position, survey->heading + turn / 2, length, 0);
    survey->position[Y] += (int64_t)road.slope * length / ONE;
    survey->heading += turn;
}

survey_t survey_start(const setup_t *setup)
{
    return (survey_t){.mark = {.stage = setup->event.stage, .from_stage = setup->event.stage}};
}

void survey_extend(survey_t *survey, const setup_t *setup, number_t route)
{
    body_t *mark = &survey->mark;
    follow(survey, setup, SEGMENT_LENGTH);
    const length_t side = survey->forks < MAX_FORKS && (route >> survey->forks & 1) != 0 ? 1 : -1;
    mark->offset = side;
    survey->segments++;
    if (course_advance(setup, mark, SEGMENT_LENGTH)) {
        displace(survey->position, survey->heading, 0, side - mark->offset);
        survey->legs++;
        survey->forks += mark->branch != 0;
    }
}

static void catch_up(survey_t *survey, const setup_t *setup, const road_car_t *car, ticks_t tick)
{
    if (survey->segments == 0)
        *survey = survey_start(setup);
    /* No car covers a segment in under three ticks; a forged state must not walk for ever. */
    while (survey->segments <= tick / 3 &&
           (survey->legs < car->handling.legs ||
            survey->mark.distance + SEGMENT_LENGTH <= car->body.distance))
        survey_extend(survey, setup, car->handling.route);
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

pose_t pose_of(survey_t *survey, const setup_t *setup, const road_car_t *car, ticks_t tick)
{
    catch_up(survey, setup, car, tick);
    survey_t here = *survey;
    follow(&here, setup,
           clamp32(car->body.distance - here.mark.distance, MIN_DISTANCE, SEGMENT_LENGTH));
    displace(here.position, here.heading, 0, car->body.offset);

    const attitude_t attitude = attitude_of(car, tick);
    int64_t rotation[4] = {[W] = QUATERNION_ONE};
    rotate_about(rotation, Y, -heading_angle(here.heading) - attitude.yaw);
    rotate_about(rotation, X,
                 angle_of_slope(course_crossing(setup, &car->body).slope) + attitude.pitch);
    rotate_about(rotation, Z, -attitude.roll);

    pose_t pose = {
        .position = {here.position[X], here.position[Y] + attitude.lift, here.position[Z]}};
    int64_t square = 0;
    for (int i = X; i <= W; i++)
        square += rotation[i] * rotation[i];
    const int64_t norm = fixed_root((uint64_t)square);
    for (int i = X; i <= W; i++)
        pose.rotation[i] = (int32_t)(rotation[i] * QUATERNION_ONE / norm);
    return pose;
}

pose_t pose_of_car(survey_t *survey, const setup_t *setup, const state_t *state, int32_t car)
{
    enum { FINER = QUATERNION_ONE / FINE_ONE };
    if (!setup_is_stunt(setup))
        return pose_of(survey, setup, &state->road.cars[car], state->race.tick);
    const stunt_car_t *own = &state->stunt.cars[car];
    const quaternion_t q = quaternion_unit(stunt_rotation(own));
    const vector_t place = vector_move(stunt_place(own), basis_of(q).up, -RIDE_HEIGHT);
    return (pose_t){{place.x, place.y, place.z},
                    {q.x * FINER, q.y * FINER, q.z * FINER, q.w * FINER}};
}
