#include "engine/drivers/stunt_ai.h"

#include "engine/stunt/progress.h"
#include "engine/stunt/wheels.h"

enum {
    POST_LENGTH = POST_METRES * METRE,
    STALE_POST = 40,
    LEAST_PLAN_TICKS = 12,
    STEERING_LAG_TICKS = 8,
    SETTLING_TICKS = 18, /* how quickly it closes on its line */
    PATIENCE_TICKS = SECONDS(3),
    PASSING_GAP = CENTIMETRES(300),
};

static void keep_up(stunt_ai_t *ai, const stunt_car_t *car)
{
    for (; ai->post < OUTLOOK_POSTS - 16; ai->post++) {
        const post_t *next = &ai->outlook.posts[ai->post + 1];
        vector_t gap = vector_sub(stunt_place(car), next->at);
        gap.y = car->ride.wheels_down == 0 && next->up.y > ONE * 3 / 4 ? 0 : gap.y;
        if (vector_dot(gap, next->along) < 0)
            break;
    }
}

static bool needs_a_plan(const stunt_ai_t *ai, const stunt_car_t *car, const timing_t *timing,
                         ticks_t tick)
{
    const speed_t meant = ai->speeds[ai->post];
    if (ai->plan_tick == 0 || ai->resets != timing->resets)
        return true;
    return car->ride.wheels_down > 2 && tick - ai->plan_tick >= LEAST_PLAN_TICKS &&
           (ai->post >= STALE_POST || abs32(car->ride.speed - meant) > meant / 16 + KMH(4));
}

/* Looks for a car that it is closing on. Returns the speed that it must keep under. */
static speed_t mind_others(stunt_ai_t *ai, const setup_t *setup, const state_t *state,
                           int32_t index)
{
    const stunt_car_t *car = &state->stunt.cars[index];
    const post_t *post = &ai->outlook.posts[ai->post];
    length_t swerve = 0;
    speed_t limit = MAX_SPEED;
    for (const stunt_car_t *other = state->stunt.cars;
         other < state->stunt.cars + setup->event.cars; other++) {
        const vector_t gap = vector_sub(stunt_place(other), stunt_place(car));
        const length_t ahead = vector_dot(gap, post->along);
        const length_t aside = vector_dot(gap, post->right);
        const speed_t theirs = vector_dot(stunt_velocity(other), post->along);
        if (other == car || other->ride.condition != CONDITION_SOUND || ahead < -5 * METRE ||
            abs32(aside) > 2 * PASSING_GAP ||
            !vector_is_within(gap, 9 * METRE + max32(car->ride.speed - theirs, 0) * SECONDS(1)))
            continue;
        const length_t line = vector_dot(vector_sub(stunt_place(other), post->at), post->right);
        const int32_t side = abs32(aside) > METRE
                                 ? -side_of(aside)
                                 : side_of(post->rooms[1] - post->rooms[0] - 2 * line);
        if (abs32(line) < PASSING_GAP)
            swerve = line + toward(side, PASSING_GAP);
        if (ahead > 0 && abs32(aside) < CENTIMETRES(220))
            limit = min32(limit, max32(theirs, KMH(20)) + (ahead - 7 * METRE) / SECONDS(1));
    }
    const post_t *later = post + 10;
    ai->swerve = fixed_approach(ai->swerve,
                                clamp32(swerve, -max32(min32(post->rooms[0], later->rooms[0]), 0),
                                        max32(min32(post->rooms[1], later->rooms[1]), 0)),
                                CENTIMETRES(12));
    return limit;
}

static number_t steer_for(const stunt_ai_t *ai, const stunt_car_t *car, const chassis_t *chassis)
{
    const post_t *post = &ai->outlook.posts[ai->post];
    const speed_t speed = max32(car->ride.speed, KMH(40));
    const vector_t gap = vector_limit(vector_sub(stunt_place(car), post->at), 100 * METRE);
    const length_t past = clamp32(vector_dot(gap, post->along), 0, POST_LENGTH);
    const ratio_t share = past / POST_METRES;
    const vector_t right = vector_mix(post->right, post[1].right, share);
    const length_t error =
        vector_dot(
            vector_sub(gap, vector_mix((vector_t){0}, vector_sub(post[1].at, post->at), share)),
            right) -
        ai->swerve;
    const post_t *ahead =
        post + (past + speed * STEERING_LAG_TICKS + POST_LENGTH / 2) / POST_LENGTH;
    /* Half by where the nose points, which foretells the other half: where the car is going. */
    const speed_t drift =
        (vector_dot(stunt_velocity(car), right) +
         fixed_scale(speed, vector_dot(basis_of(stunt_rotation(car)).ahead, right))) /
        2;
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
    const post_t *post = &ai->outlook.posts[ai->post];
    const length_t past =
        clamp32(vector_dot(vector_sub(stunt_place(car), post->at), post->along), 0, POST_LENGTH);
    const speed_t speed = car->ride.speed;
    const speed_t meant = clamp32(ai->speeds[ai->post + 2], KMH(20), max32(limit, KMH(20)));
    const accel_t push = scale_by(meant - speed, (int64_t)(meant + speed) * ACCELS_PER_SPEED,
                                  2 * (int64_t)(2 * POST_LENGTH - past)) +
                         fixed_scale(GRAVITY, post->along.y) + wheels_drag(speed);
    const accel_t pull = speed_plan_pull(entrant, speed);
    return (input_t){
        .throttle = clamp32(scale_by(push + COASTING, PEDAL_MAX, pull + COASTING), 0, PEDAL_MAX),
        .brake =
            clamp32(scale_by(-push - COASTING, PEDAL_MAX, entrant->chassis.brakes), 0, PEDAL_MAX)};
}

input_t stunt_ai_drive(stunt_ai_t *ai, const temper_t *temper, const setup_t *setup,
                       const state_t *state, int32_t car)
{
    const stunt_car_t *own = &state->stunt.cars[car];
    const timing_t *timing = &state->cars[car].timing;
    const ticks_t tick = state->race.tick;
    if (tick < GREEN_LIGHT_TICK || stunt_has_crashed(own))
        return (input_t){.throttle = PEDAL_MAX};
    keep_up(ai, own);
    if (needs_a_plan(ai, own, timing, tick)) {
        outlook_take(&ai->outlook, &setup->track.world, progress_mark(own));
        ai->post = 0;
        keep_up(ai, own);
        speed_plan_make(ai->speeds, &ai->outlook, temper, ai->post, own->ride.speed);
        ai->stuck_ticks = ai->resets == timing->resets ? ai->stuck_ticks : 0;
        ai->plan_tick = tick;
        ai->resets = timing->resets;
    }
    const bool is_getting_nowhere = own->ride.speed < KMH(10) ||
                                    abs32(own->route.offset) > 12 * METRE ||
                                    own->route.astray > 0 || own->route.wrong_way > 0;
    ai->stuck_ticks = is_getting_nowhere ? ai->stuck_ticks + STUNT_THINKING_TICKS : 0;
    input_t input = work_pedals(ai, own, temper->entrant, mind_others(ai, setup, state, car));
    input.steer = own->ride.wheels_down > 0 ? steer_for(ai, own, &temper->entrant->chassis) : 0;
    input.buttons = ai->stuck_ticks > PATIENCE_TICKS && own->ride.condition == CONDITION_SOUND
                        ? BUTTON_RESET
                        : 0;
    return input;
}
