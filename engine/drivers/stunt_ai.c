/* The computer's driver on a stunt track: it plans a line and speeds, and follows them. */
#include "engine/drivers/ai.h"
#include "engine/math/random.h"
#include "engine/stunt/lap_progress.h"
#include "engine/stunt/wheels.h"

#ifndef WITHOUT_STUNTS

enum {
    THINKING_TICKS = 2,
    STALE_POINT = 40,
    LEAST_PLAN_TICKS = 12,
    STEERING_LAG_TICKS = 8,
    SETTLING_TICKS = 18, /* how quickly it closes on its line */
    MAX_STUCK_TICKS = SECONDS(3),
    PASSING_GAP = CENTIMETRES(300),
};

static void advance_point(stunt_ai_t *ai, const stunt_car_t *car)
{
    for (; ai->point < RACING_LINE_POINTS - 16; ai->point++) {
        const line_point_t *next = &ai->line.points[ai->point + 1];
        vector_t gap = vector_sub(stunt_place(car), next->at);
        gap.y = car->ride.wheels_down == 0 && next->up.y > ONE * 3 / 4 ? 0 : gap.y;
        if (vector_dot(gap, next->along) < 0)
            break;
    }
}

static bool needs_a_plan(const stunt_ai_t *ai, const stunt_car_t *car, const timing_t *timing,
                         ticks_t tick)
{
    const speed_t meant = ai->speeds[ai->point];
    if (ai->plan_tick == 0 || ai->resets != timing->resets)
        return true;
    return car->ride.wheels_down > 2 && tick - ai->plan_tick >= LEAST_PLAN_TICKS &&
           (ai->point >= STALE_POINT || abs32(car->ride.speed - meant) > meant / 16 + KMH(4));
}

/* Looks for a car that it is closing on. Returns the speed that it must keep under. */
static speed_t avoid_other_cars(stunt_ai_t *ai, const setup_t *setup, const state_t *state,
                                int32_t index)
{
    const stunt_car_t *car = &state->stunt.cars[index];
    const line_point_t *point = &ai->line.points[ai->point];
    length_t swerve = ai->leaning;
    speed_t limit = MAX_SPEED;
    for (const stunt_car_t *other = state->stunt.cars;
         other < state->stunt.cars + setup->event.cars; other++) {
        const vector_t gap = vector_sub(stunt_place(other), stunt_place(car));
        const length_t ahead = vector_dot(gap, point->along);
        const length_t aside = vector_dot(gap, point->right);
        const speed_t theirs = vector_dot(stunt_velocity(other), point->along);
        if (other == car || other->ride.condition != CONDITION_SOUND || ahead < -5 * METRE ||
            abs32(aside) > 2 * PASSING_GAP ||
            !vector_is_within(gap, 9 * METRE + max32(car->ride.speed - theirs, 0) * SECONDS(1)))
            continue;
        const length_t line = vector_dot(vector_sub(stunt_place(other), point->at), point->right);
        const int32_t side = abs32(aside) > METRE
                                 ? -side_of(aside)
                                 : side_of(point->rooms[1] - point->rooms[0] - 2 * line);
        if (abs32(line) < PASSING_GAP)
            swerve = line + toward(side, PASSING_GAP);
        if (ahead > 0 && abs32(aside) < CENTIMETRES(220))
            limit = min32(limit, max32(theirs, KMH(20)) + (ahead - 7 * METRE) / SECONDS(1));
    }
    const line_point_t *later = point + 10;
    const length_t left = max32(min32(point->rooms[0], later->rooms[0]), 0);
    const length_t right = max32(min32(point->rooms[1], later->rooms[1]), 0);
    ai->swerve = fixed_approach(ai->swerve, clamp32(swerve, -left, right), CENTIMETRES(12));
    return limit;
}

static number_t steer_for(const stunt_ai_t *ai, const stunt_car_t *car, const chassis_t *chassis)
{
    const line_point_t *point = &ai->line.points[ai->point];
    const speed_t speed = max32(car->ride.speed, KMH(40));
    const vector_t gap = vector_limit(vector_sub(stunt_place(car), point->at), 100 * METRE);
    const length_t past = clamp32(vector_dot(gap, point->along), 0, POINT_SPACING);
    const ratio_t share = past / LINE_POINT_METRES;
    const vector_t right = vector_mix(point->right, point[1].right, share);
    const vector_t on_line = vector_scale(vector_sub(point[1].at, point->at), share);
    const length_t error = vector_dot(vector_sub(gap, on_line), right) - ai->swerve;
    const line_point_t *ahead =
        point + (past + speed * STEERING_LAG_TICKS + POINT_SPACING / 2) / POINT_SPACING;
    /* Half by where the nose points, which predicts the other half: where the car is going. */
    const ratio_t nose = vector_dot(basis_of(stunt_rotation(car)).ahead, right);
    const speed_t drift = (vector_dot(stunt_velocity(car), right) + fixed_scale(speed, nose)) / 2;
    const speed_t wanted = clamp32(-error / (2 * SETTLING_TICKS), -speed / 3, speed / 3);
    const accel_t push =
        scale_by(speed, (int64_t)speed * clamp32(ahead->bend, -ONE / 8, ONE / 8) * ACCELS_PER_SPEED,
                 (int64_t)ONE * METRE) +
        fixed_scale(GRAVITY, ahead->right.y) +
        (wanted - drift) * (2 * ACCELS_PER_SPEED) / SETTLING_TICKS;
    return clamp32(scale_by(wheels_turn_for(push, speed), STEER_MAX,
                            max32(wheels_full_turn(chassis, speed), 1)),
                   -STEER_MAX, STEER_MAX);
}

static input_t work_pedals(const stunt_ai_t *ai, const stunt_car_t *car, const entrant_t *entrant,
                           speed_t limit)
{
    enum { COASTING = MPS2(3) };
    const line_point_t *point = &ai->line.points[ai->point];
    const length_t past = clamp32(vector_dot(vector_sub(stunt_place(car), point->at), point->along),
                                  0, POINT_SPACING);
    const speed_t speed = car->ride.speed;
    const speed_t meant = clamp32(ai->speeds[ai->point + 2], KMH(20), max32(limit, KMH(20)));
    const accel_t push = scale_by(meant - speed, (int64_t)(meant + speed) * ACCELS_PER_SPEED,
                                  2 * (int64_t)(2 * POINT_SPACING - past)) +
                         fixed_scale(GRAVITY, point->along.y) + wheels_drag(speed);
    const accel_t pull = speed_plan_pull(entrant, speed);
    return (input_t){
        .throttle = clamp32(scale_by(push + COASTING, PEDAL_MAX, pull + COASTING), 0, PEDAL_MAX),
        .brake =
            clamp32(scale_by(-push - COASTING, PEDAL_MAX, entrant->chassis.brakes), 0, PEDAL_MAX)};
}

static input_t follow_plan(stunt_ai_t *ai, const driving_limits_t *limits, const setup_t *setup,
                           const state_t *state, int32_t car)
{
    const stunt_car_t *own = &state->stunt.cars[car];
    const timing_t *timing = &state->cars[car].timing;
    const ticks_t tick = state->race.tick;
    if (tick < GREEN_LIGHT_TICK || stunt_has_crashed(own))
        return (input_t){.throttle = PEDAL_MAX};
    advance_point(ai, own);
    if (needs_a_plan(ai, own, timing, tick)) {
        racing_line_plan(&ai->line, &setup->track.world, progress_mark(own));
        ai->point = 0;
        advance_point(ai, own);
        speed_plan_make(ai->speeds, &ai->line, limits, ai->point, own->ride.speed);
        ai->stuck_ticks = ai->resets == timing->resets ? ai->stuck_ticks : 0;
        ai->plan_tick = tick;
        ai->resets = timing->resets;
    }
    const bool is_getting_nowhere = own->ride.speed < KMH(10) ||
                                    abs32(own->route.offset) > 12 * METRE ||
                                    own->route.astray > 0 || own->route.wrong_way > 0;
    ai->stuck_ticks = is_getting_nowhere ? ai->stuck_ticks + THINKING_TICKS : 0;
    input_t input = work_pedals(ai, own, limits->entrant, avoid_other_cars(ai, setup, state, car));
    input.steer = own->ride.wheels_down > 0 ? steer_for(ai, own, &limits->entrant->chassis) : 0;
    if (ai->stuck_ticks > MAX_STUCK_TICKS && own->ride.condition == CONDITION_SOUND)
        input.buttons = BUTTON_RESET;
    return input;
}

static input_t drive(ai_t *ai, const setup_t *setup, const state_t *state)
{
    /* After each reset it tries another pace, or it could fail the same way for ever. */
    const number_t resets = state->cars[ai->car].timing.resets;
    const ratio_t caution = resets > 0 ? fixed_mul(random_at(resets, 1), PERCENT(35)) : 0;
    const driving_limits_t limits = {&setup->entrants[ai->car],
                                     ai->aggression - fixed_mul(ai->aggression, caution),
                                     ai->top_speed};
    ai->stunt.leaning = ai->habit * CENTIMETRES(90);
    return follow_plan(&ai->stunt, &limits, setup, state, ai->car);
}

const ai_driver_t stunt_ai_driver = {THINKING_TICKS, drive};

#endif
