#include "lib/ghosts/inference.h"

#include "engine/road/course.h"
#include "engine/state/timing.h"
#include "engine/stunt/lap_progress.h"

/* As in the simulations; but these only steer a camera, and need not follow them exactly. */
enum { GAZE_EASING = PERCENT(13), ANGLE_PER_CURVATURE = 163 };

/* Offsets are rounded, so their differences would shake the camera. */
enum { SIDE_SPEED_EASING = PERCENT(35) };

static void remember(inference_t *inference, const state_t *state)
{
    const timing_t *timing = &state->cars[0].timing;
    inference->laps = timing->laps;
    inference->sector = timing->sector;
    inference->resets = timing->resets;
    inference->penalty = timing->penalty;
    inference->condition = state->stunt.cars[0].ride.condition;
    inference->legs = state->road.cars[0].handling.legs;
    inference->offset = state->road.cars[0].body.offset;
}

static void extend_time(inference_t *inference, const setup_t *setup, const state_t *state)
{
    timing_t timing = {.laps = state->cars[0].timing.laps, .time_left = inference->time_left};
    if (!setup_is_stunt(setup))
        timing_extend(&timing, &setup->event,
                      course_stage(setup, &state->road.cars[0].body)->time_s);
    inference->time_left = timing.time_left;
}

inference_t inference_start(const setup_t *setup, const state_t *state)
{
    inference_t inference = {.gaze = stunt_rotation(&state->stunt.cars[0])};
    extend_time(&inference, setup, state);
    remember(&inference, state);
    return inference;
}

static void step_timing(inference_t *inference, const setup_t *setup, const state_t *state)
{
    const timing_t *timing = &state->cars[0].timing;
    const ticks_t tick = state->race.tick;
    if (timing->laps != inference->laps) {
        inference->line_tick = tick;
        if (timing->status == STATUS_RACING)
            extend_time(inference, setup, state);
    } else if (timing->sector != inference->sector && timing->sector > 1) {
        inference->split_tick = tick;
    }
    if (timing->penalty != inference->penalty)
        inference->penalty_tick = tick;
    if (timing->status == STATUS_TIMEOUT)
        inference->time_left = 0;
    else if (timing->status == STATUS_RACING && tick > GREEN_LIGHT_TICK)
        inference->time_left = max32(inference->time_left - 1, 0);
}

static void step_on_road(inference_t *inference, const setup_t *setup, const road_car_t *car)
{
    const int32_t curvature = course_cross_section(setup, &car->body).curvature;
    inference->heading = angle_wrap(
        inference->heading + fixed_mul(fixed_mul(curvature, car->body.speed), ANGLE_PER_CURVATURE));
    /* Past a fork, the offset counts from another road. */
    if (car->handling.legs == inference->legs)
        inference->side_speed = fixed_mix(
            inference->side_speed,
            clamp32(car->body.offset - inference->offset, -MAX_SIDE_SPEED, MAX_SIDE_SPEED),
            SIDE_SPEED_EASING);
}

static void step_in_world(inference_t *inference, const state_t *state)
{
    const stunt_car_t *car = &state->stunt.cars[0];
    const bool has_changed = car->ride.condition != inference->condition;
    inference->condition_age = stunt_count_while(!has_changed, inference->condition_age);
    if (has_changed && stunt_has_crashed(car))
        inference->bump_tick = state->race.tick;
    if (state->cars[0].timing.resets != inference->resets ||
        (has_changed && car->ride.condition == CONDITION_RESTARTING))
        inference->gaze = stunt_rotation(car);
    else if (!stunt_has_crashed(car))
        inference->gaze = quaternion_mix(inference->gaze, stunt_rotation(car), GAZE_EASING);
}

void inference_step(inference_t *inference, const setup_t *setup, const state_t *state)
{
    inference->crank = (inference->crank + state->cars[0].drivetrain.revs) % CRANK_PERIOD;
    step_timing(inference, setup, state);
    if (setup_is_stunt(setup))
        step_in_world(inference, state);
    else
        step_on_road(inference, setup, &state->road.cars[0]);
    remember(inference, state);
}

/* Of the pieces at the car's distance into the lap, the one that it is nearest. */
static void find_on_route(stunt_car_t *car, const world_t *world)
{
    car->route.before_line = car->route.distance < 0;
    const length_t distance =
        car->route.distance + car->route.before_line * route_lap_length(world);
    length_t least = INT32_MAX;
    stunt_car_t tried = *car;
    car->route.piece = car->route.step = 0;
    for (int32_t piece = 0; piece < world->header->counts.pieces; piece++) {
        if (distance < long_word_length(world->pieces[piece].from) - METRE ||
            distance > long_word_length(world->pieces[piece].to) + METRE)
            continue;
        tried.route = (route_state_t){.piece = piece};
        progress_find_place(&tried, world);
        const length_t away = vector_length(
            vector_sub(route_point(world, progress_mark(&tried)).at, stunt_place(car)));
        if (away < least) {
            least = away;
            car->route.piece = piece;
            car->route.step = tried.route.step;
        }
    }
}

void inference_apply(const inference_t *inference, const setup_t *setup, state_t *state)
{
    enum { FINER = FINE_ONE / ONE };
    car_t *driver = &state->cars[0];
    driver->drivetrain.crank = inference->crank;
    driver->timing.line_tick = inference->line_tick;
    driver->timing.split_tick = inference->split_tick;
    driver->timing.time_left = inference->time_left;
    if (!setup_is_stunt(setup)) {
        state->road.cars[0].handling.heading = inference->heading;
        state->road.cars[0].body.side_speed = inference->side_speed;
        return;
    }
    stunt_car_t *car = &state->stunt.cars[0];
    car->ride.gaze_x = inference->gaze.x / FINER;
    car->ride.gaze_y = inference->gaze.y / FINER;
    car->ride.gaze_z = inference->gaze.z / FINER;
    car->ride.gaze_w = inference->gaze.w / FINER;
    car->ride.condition_age = inference->condition_age;
    car->ride.bump_tick = inference->bump_tick;
    car->route.penalty_tick = inference->penalty_tick;
    find_on_route(car, &setup->track.world);
}
