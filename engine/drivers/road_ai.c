/* The computer's driver on a road. */
#include "engine/drivers/ai.h"

#include "engine/drivers/overtaking.h"
#include "engine/road/handling.h"

enum {
    /* It holds each input for a few ticks and steers in steps, which keeps replays small. */
    THINKING_TICKS = 4,
    STEER_STEP = 4,
    STEERING_LAG_TICKS = 12,
    MAX_SWERVE = KMH(36),
    LOOK_AHEAD_SEGMENTS = 20,
    FORK_NOTICE = 160 * METRE,
};

static int32_t fork_side(const ai_t *ai, const setup_t *setup, const road_car_t *car)
{
    /* Once the roads are well apart, it takes the one that it is on. */
    if (course_cross_section(setup, &car->body).split > 4 * METRE)
        return side_of(car->body.offset);
    return (ai->route >> car->handling.forks & 1) != 0 ? 1 : -1;
}

static int32_t curvature_ahead(const setup_t *setup, const body_t *body, int32_t side,
                               length_t ahead)
{
    body_t there = *body;
    there.offset = side;
    course_advance(setup, &there, ahead);
    return course_holds(setup, &there) ? course_cross_section(setup, &there).curvature : 0;
}

/* In squares of 16 speed units: how much too fast the car is for the worst bend in sight. */
static int32_t excess_speed(const ai_t *ai, const setup_t *setup, const body_t *body, int32_t side)
{
    const chassis_t *chassis = &setup->entrants[ai->car].chassis;
    const uint32_t spare_push = (uint32_t)fixed_mul(chassis->steering, ai->aggression);
    const int32_t shed_per_segment =
        chassis->brakes / ACCELS_PER_SPEED * (SEGMENT_LENGTH / 256) * 3 / 2;
    int32_t allowed = mul16(ai->top_speed / 16 + 1, ai->top_speed / 16 + 1);
    for (int32_t i = 0; i < LOOK_AHEAD_SEGMENTS; i++) {
        const int32_t curvature =
            abs32(curvature_ahead(setup, body, side, (i + 1) * SEGMENT_LENGTH));
        /* handling_bend_push, solved for the square of the speed. */
        const uint32_t in_bend = (spare_push << 18) / (uint32_t)max32(curvature, 512) * 8;
        allowed = min32(allowed, (int32_t)in_bend + i * shed_per_segment);
    }
    return mul16(body->speed / 16, body->speed / 16) - allowed;
}

static int32_t preferred_line(const ai_t *ai, const setup_t *setup, const body_t *body,
                              int32_t side)
{
    const stage_t *stage = course_stage(setup, body);
    if (course_forks(setup, stage) && body->distance > stage_length(stage) - FORK_NOTICE)
        return side;
    const int32_t curvature = curvature_ahead(setup, body, side, body->speed * 50);
    const bool bends = abs32(curvature) > CURVATURE_ONE / 900;
    if (ai->kind == AI_AMATEUR)
        return clamp32(ai->habit + bends * side_of(curvature), 1 - LINE_LIMIT, LINE_LIMIT - 1);
    if (bends)
        return toward(side_of(curvature), LINE_LIMIT - 1);
    return clamp32(ai->line, 1 - LINE_LIMIT, LINE_LIMIT - 1);
}

static number_t steer_for(const ai_t *ai, const setup_t *setup, const road_car_t *car, int32_t side)
{
    const body_t *body = &car->body;
    const length_t lag = body->speed * STEERING_LAG_TICKS;
    cross_section_t road = course_cross_section(setup, body);
    if (road.split != 0) {
        body_t there = *body;
        there.distance =
            min32(body->distance + 2 * lag, course_end(setup, course_stage(setup, body)) - 1);
        road = course_cross_section(setup, &there);
    }
    const length_t error = line_offset(&road, side, ai->line) - body->offset - body->side_speed * 7;
    const speed_t needed = clamp32(error / 16, -MAX_SWERVE, MAX_SWERVE) +
                           handling_bend_push(curvature_ahead(setup, body, side, lag), body->speed);
    const ratio_t working =
        fixed_mul(handling_authority(body->speed), ONE - car->handling.slide / 5);
    const speed_t available = fixed_mul(setup->entrants[ai->car].chassis.steering, working);
    const number_t wanted =
        clamp32(needed * STEER_MAX / max32(available, KMH(10)), -STEER_MAX, STEER_MAX);
    if (abs32(wanted - ai->input.steer) <= STEER_STEP)
        return ai->input.steer;
    return abs32(wanted) == STEER_MAX ? wanted : wanted / STEER_STEP * STEER_STEP;
}

static input_t drive(ai_t *ai, const setup_t *setup, const state_t *state)
{
    const road_car_t *car = &state->road.cars[ai->car];
    const int32_t side = fork_side(ai, setup, car);
    line_choice_t choice = {0};
    if (ai->kind != AI_CLASSIC)
        choice = line_choose(setup, state, ai->car, side, ai->line,
                             preferred_line(ai, setup, &car->body, side));
    ai->line = choice.line;

    const int32_t excess = excess_speed(ai, setup, &car->body, side);
    const bool brakes = choice.must_brake || excess > car->body.speed * 4;
    return (input_t){
        .steer = state->race.tick < GREEN_LIGHT_TICK ? 0 : steer_for(ai, setup, car, side),
        .throttle = brakes || excess > 0 ? 0 : PEDAL_MAX,
        .brake = brakes ? PEDAL_MAX : 0,
    };
}

const ai_driver_t road_ai_driver = {THINKING_TICKS, drive};
