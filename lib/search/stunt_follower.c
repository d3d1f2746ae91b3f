/* Following a guide on a stunt track. */
#include "engine/stunt/wheels.h"
#include "lib/search/follower.h"

enum {
    LEAST_STEERING_SPEED = KMH(40),
    SETTLING_TICKS = 16, /* how quickly it closes on the line */
    SETTLED_DISTANCE = 5 * METRE,
    MOST_DISTANCE = 40 * METRE,
    CUT_ARRIVAL_TICKS = 20, /* this long before a short cut ends, the car turns onto the guide */
};

static int64_t progress_of(const state_t *state, int32_t car)
{
    return ((int64_t)state->cars[car].timing.laps << 32) + state->stunt.cars[car].route.distance;
}

static ratio_t full_turn(const search_source_t *source, speed_t speed)
{
    return max32(wheels_full_turn(&source->setup.entrants[source->car].chassis, speed), 1);
}

static void describe(guide_point_t *point, const state_t *state, const search_source_t *source)
{
    const stunt_car_t *car = &state->stunt.cars[source->car];
    const basis_t basis = basis_of(stunt_rotation(car));
    point->progress = progress_of(state, source->car);
    point->is_flying = car->ride.wheels_down == 0;
    point->stunt.at = stunt_place(car);
    point->stunt.along = car->ride.speed > KMH(20) ? vector_unit(stunt_velocity(car)) : basis.ahead;
    point->stunt.right = basis.right;
    point->turn = point->input.steer * full_turn(source, car->ride.speed) / STEER_MAX;
    point->stunt.is_astray = car->route.astray > 0;
}

static vector_t gap_from(const guide_point_t *point, const stunt_car_t *car)
{
    return vector_limit(vector_sub(stunt_place(car), point->stunt.at), 1000 * METRE);
}

/* A flight may be higher or lower than the guide's, which does not put the car ahead. */
static length_t distance_past(const guide_point_t *point, const stunt_car_t *car)
{
    vector_t gap = gap_from(point, car);
    if (abs32(point->stunt.along.y) < ONE * 3 / 4 &&
        (point->is_flying || car->ride.wheels_down == 0))
        gap.y = 0;
    return vector_dot(gap, point->stunt.along);
}

static speed_t drift_from(const guide_point_t *point, const stunt_car_t *car)
{
    return vector_dot(vector_move(stunt_velocity(car), point->stunt.along, -car->ride.speed),
                      point->stunt.right);
}

static follower_error_t locate(follower_t *follower, const guide_t *guide, const state_t *state,
                               int32_t index)
{
    const stunt_car_t *car = &state->stunt.cars[index];
    follower_error_t error = {car->ride.speed, .is_wrecked = stunt_has_crashed(car)};
    if (follower->cut_end != 0) {
        if (!vector_is_within(gap_from(&guide->points[follower->cut_end], car),
                              5 * METRE + car->ride.speed * CUT_ARRIVAL_TICKS))
            return error;
        tweak_list_drop_passed(&follower->tweaks, follower->cut_end);
        follower->point = max32(follower->cut_end - CUT_ARRIVAL_TICKS, follower->point);
        follower->cut_end = 0;
    }
    const guide_point_t *point = &guide->points[follower->point];
    while (point < &guide->points[guide->last] && distance_past(point + 1, car) >= 0)
        point++;
    const length_t past = distance_past(point, car);
    follower->point = (int32_t)(point - guide->points);
    follower->share = fixed_share(past, point->speed + 1);
    error.distance = vector_length(vector_move(gap_from(point, car), point->stunt.along, -past));
    error.drift = drift_from(point, car);
    error.is_lost = error.distance > MOST_DISTANCE && !error.is_wrecked;
    error.is_unsettled = car->ride.wheels_down == 0 || error.distance > SETTLED_DISTANCE ||
                         (car->route.astray > 0 && !point->stunt.is_astray) ||
                         progress_of(state, index) < point->progress - MOST_DISTANCE;
    return error;
}

static accel_t push_to_follow(const follower_aim_t *aim, const stunt_car_t *car, speed_t speed)
{
    const guide_point_t *point = aim->point;
    const length_t *offsets = aim->offsets;
    const length_t error = vector_dot(gap_from(point, car), point->stunt.right) - offsets[0];
    /* Half by where the nose points, which predicts the other half: where the car is going. */
    const ratio_t nose = vector_dot(basis_of(stunt_rotation(car)).ahead, point->stunt.right);
    const speed_t drift = (drift_from(point, car) + fixed_scale(speed, nose)) / 2;
    const speed_t wanted = clamp32(-error / (2 * SETTLING_TICKS), -speed / 3, speed / 3) +
                           (offsets[1] - offsets[0]) / LINE_SAMPLE_POINTS;
    return (offsets[0] - 2 * offsets[1] + offsets[2]) *
               (ACCELS_PER_SPEED / (LINE_SAMPLE_POINTS * LINE_SAMPLE_POINTS)) +
           (wanted - drift) * (2 * ACCELS_PER_SPEED) / SETTLING_TICKS;
}

static ratio_t steer_toward(const guide_point_t *point, const stunt_car_t *car)
{
    const basis_t basis = basis_of(stunt_rotation(car));
    const vector_t way = basis_from_world(&basis, vector_unit(vector_negate(gap_from(point, car))));
    return way.z < 0 ? toward(side_of(way.x), ONE) : 6 * way.x;
}

static ratio_t steer(const follower_aim_t *aim, const state_t *state, const search_source_t *source)
{
    const stunt_car_t *car = &state->stunt.cars[source->car];
    if (aim->cut_end != NULL)
        return steer_toward(aim->cut_end, car);
    const speed_t speed = max32(car->ride.speed, LEAST_STEERING_SPEED);
    const ratio_t correction =
        car->ride.wheels_down > 0 ? wheels_turn_for(push_to_follow(aim, car, speed), speed) : 0;
    return (aim->turn + correction) * ONE / full_turn(source, car->ride.speed);
}

const follower_ops_t stunt_follower_ops = {
    .holding_ticks = 2,
    .tweak_points = SECONDS(3),
    .has_short_cuts = true,
    .progress = progress_of,
    .describe = describe,
    .locate = locate,
    .steer = steer,
};
