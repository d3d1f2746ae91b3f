#include "engine/drivers/ai.h"

#include "engine/drivers/line.h"
#include "engine/math/random.h"
#include "engine/race/drivetrain.h"
#include "engine/road/handling.h"

enum {
    /* It holds each input for a few ticks and steers in steps, which keeps replays small. */
    THINKING_TICKS = 4,
    STEER_STEP = 4,
    STEERING_LAG_TICKS = 12,
    MAX_SWERVE = KMH(36),
    LOOK_AHEAD_SEGMENTS = 20,
    FORK_NOTICE = 160 * METRE,
    CLASSIC_ROUTE = 0x5555, /* right, left, right, left */
};

void ai_start(ai_t *ai, ai_kind_t kind, const setup_t *setup, int32_t car)
{
    static const ratio_t rival_pace[DIFFICULTY_COUNT] = {PERCENT(86), PERCENT(92), PERCENT(95),
                                                         PERCENT(98)};
    uint32_t random = random_stream((uint32_t)setup->event.seed, 1 + (uint32_t)car);
    *ai = (ai_t){.kind = kind, .car = car, .route = kind == AI_CLASSIC ? CLASSIC_ROUTE : random};
    ratio_t pace = ONE;
    if (car >= setup->event.players)
        pace = rival_pace[setup->event.difficulty] + random_below(&random, PERCENT(8)) - PERCENT(6);
    ai->daring = fixed_mul(kind == AI_CLASSIC ? PERCENT(62) : PERCENT(76), pace) -
                 random_below(&random, PERCENT(2));
    ai->top_speed = fixed_mul(drivetrain_top_speed(&setup->entrants[car]), pace);
}

static int32_t fork_side(const ai_t *ai, const setup_t *setup, const road_car_t *car)
{
    /* Once the roads are well apart, it takes the one that it is on. */
    if (course_crossing(setup, &car->body).split > 4 * METRE)
        return side_of(car->body.offset);
    return (ai->route >> car->handling.forks & 1) != 0 ? 1 : -1;
}

static int32_t curvature_ahead(const setup_t *setup, const body_t *body, int32_t side,
                               length_t ahead)
{
    body_t there = *body;
    there.offset = side;
    course_advance(setup, &there, ahead);
    return course_holds(setup, &there) ? course_crossing(setup, &there).curvature : 0;
}

/* In squares of 16 speed units: how much too fast the car is for the worst bend in sight. */
static int32_t excess_speed(const ai_t *ai, const setup_t *setup, const body_t *body, int32_t side)
{
    const chassis_t *chassis = &setup->entrants[ai->car].chassis;
    const uint32_t spare_push = (uint32_t)fixed_mul(chassis->steering, ai->daring);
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

static int32_t preferred_line(const setup_t *setup, const body_t *body, int32_t side,
                              int32_t present)
{
    const stage_t *stage = course_stage(setup, body);
    if (course_forks(setup, stage) && body->distance > stage_length(stage) - FORK_NOTICE)
        return side;
    const int32_t curvature = curvature_ahead(setup, body, side, body->speed * 50);
    if (abs32(curvature) > CURVATURE_ONE / 900)
        return toward(side_of(curvature), LINE_LIMIT - 1);
    return clamp32(present, 1 - LINE_LIMIT, LINE_LIMIT - 1);
}

static number_t steer_for(const ai_t *ai, const setup_t *setup, const road_car_t *car, int32_t side)
{
    const body_t *body = &car->body;
    const length_t lag = body->speed * STEERING_LAG_TICKS;
    crossing_t road = course_crossing(setup, body);
    if (road.split != 0) {
        body_t there = *body;
        there.distance =
            min32(body->distance + 2 * lag, course_end(setup, course_stage(setup, body)) - 1);
        road = course_crossing(setup, &there);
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

static number_t shift_buttons(const ai_t *ai, const entrant_t *entrant, number_t gear,
                              speed_t speed)
{
    if (!entrant->trim.manual || ai->input.buttons != 0)
        return 0;
    if (gear < entrant->chassis.gear_count &&
        speed >= fixed_mul(entrant->gears[gear - 1].top_speed, PERCENT(97)))
        return BUTTON_SHIFT_UP;
    if (gear > 1 && speed < fixed_mul(entrant->gears[gear - 2].top_speed, PERCENT(82)))
        return BUTTON_SHIFT_DOWN;
    return 0;
}

#ifndef WITHOUT_STUNTS
static input_t drive_stunts(ai_t *ai, const setup_t *setup, const state_t *state)
{
    const entrant_t *entrant = &setup->entrants[ai->car];
    if ((state->race.tick + ai->car) % STUNT_THINKING_TICKS != 0)
        return ai->input;
    /* After each reset it tries another pace, or it could fail the same way for ever. */
    const ratio_t caution =
        fixed_mul(random_at(state->cars[ai->car].timing.resets, 1), PERCENT(35));
    const temper_t temper = {
        entrant,
        ai->daring - (state->cars[ai->car].timing.resets > 0 ? fixed_mul(ai->daring, caution) : 0),
        ai->top_speed};
    input_t input = stunt_ai_drive(&ai->stunt, &temper, setup, state, ai->car);
    input.buttons |= shift_buttons(ai, entrant, state->cars[ai->car].drivetrain.gear,
                                   state->stunt.cars[ai->car].ride.speed);
    ai->input = input;
    return input;
}
#endif

input_t ai_drive(ai_t *ai, const setup_t *setup, const state_t *state)
{
    const car_t *driver = &state->cars[ai->car];
    if (driver->timing.status != STATUS_RACING)
        return (input_t){0};
#ifndef WITHOUT_STUNTS
    if (setup_is_stunt(setup))
        return drive_stunts(ai, setup, state);
#endif
    if ((state->race.tick + ai->car) % THINKING_TICKS != 0)
        return ai->input;

    const road_car_t *car = &state->road.cars[ai->car];
    const int32_t side = fork_side(ai, setup, car);
    line_choice_t choice = {0};
    if (ai->kind == AI_PLANNER)
        choice = line_choose(setup, state, ai->car, side, ai->line,
                             preferred_line(setup, &car->body, side, ai->line));
    ai->line = choice.line;

    const int32_t excess = excess_speed(ai, setup, &car->body, side);
    const bool brakes = choice.must_brake || excess > car->body.speed * 4;
    ai->input = (input_t){
        .steer = state->race.tick < GREEN_LIGHT_TICK ? 0 : steer_for(ai, setup, car, side),
        .throttle = brakes || excess > 0 ? 0 : PEDAL_MAX,
        .brake = brakes ? PEDAL_MAX : 0,
        .buttons =
            shift_buttons(ai, &setup->entrants[ai->car], driver->drivetrain.gear, car->body.speed),
    };
    return ai->input;
}
