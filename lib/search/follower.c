#include "lib/search/follower.h"

#include "engine/state/simulation.h"

enum {
    LEAST_SPEED = KMH(25), /* so that it never waits where the guide did */
    FULL_PEDAL_ERROR = KMH(6),
    UPSHIFT_REVS = PERCENT(99),
    DOWNSHIFT_REVS = PERCENT(86), /* as they would be in the lower gear */
};

const follower_ops_t *follower_ops(const search_source_t *source)
{
    return SIMULATION_PICK(source->setup.event.simulation, follower_ops);
}

follower_error_t follower_locate(follower_t *follower, const guide_t *guide, const state_t *state,
                                 const search_source_t *source)
{
    const follower_ops_t *ops = follower_ops(source);
    const number_t resets = state->cars[source->car].timing.resets;
    /* The tweaks go too, or the car would do the same again. */
    if (resets != follower->resets)
        *follower = (follower_t){.point = guide_find(guide, ops->progress(state, source->car)),
                                 .resets = resets};
    return ops->locate(follower, guide, state, source->car);
}

speed_t follower_guide_speed(const follower_t *follower, const guide_t *guide)
{
    return fixed_mix(guide->points[follower->point].speed,
                     guide->points[min32(follower->point + 1, guide->last)].speed, follower->share);
}

/* A push forward comes off the brake before it goes on the throttle, and the other way about. */
static void work_pedals(input_t *input, int32_t push)
{
    const int32_t forward = max32(push, 0);
    const int32_t back = max32(-push, 0);
    const int32_t throttle = input->throttle + max32(forward - input->brake, 0) - back;
    const int32_t brake = input->brake + max32(back - input->throttle, 0) - forward;
    input->throttle = clamp32(throttle, 0, PEDAL_MAX);
    input->brake = clamp32(brake, 0, PEDAL_MAX);
}

static number_t shift_buttons(const car_t *car, const entrant_t *entrant, speed_t speed)
{
    const number_t gear = car->drivetrain.gear;
    if (!entrant->trim.manual || car->controls.buttons != 0)
        return 0;
    if (gear < entrant->chassis.gear_count &&
        speed >= fixed_mul(entrant->gears[gear - 1].top_speed, UPSHIFT_REVS))
        return BUTTON_SHIFT_UP;
    if (gear > 1 && speed < fixed_mul(entrant->gears[gear - 2].top_speed, DOWNSHIFT_REVS))
        return BUTTON_SHIFT_DOWN;
    return 0;
}

/* Also begins any short cut that is due. */
static void take_aim(follower_aim_t *aim, follower_t *follower, const guide_t *guide)
{
    const int32_t here = follower->point;
    const guide_point_t *point = &guide->points[here];
    *aim = (follower_aim_t){
        point, .points_left = guide->last - here,
        .turn = fixed_mix(point->turn, point[here < guide->last].turn, follower->share),
        .share = follower->share};
    for (size_t i = 0; i < follower->tweaks.count; i++) {
        const tweak_t *tweak = &follower->tweaks.tweaks[i];
        if (here >= tweak->last || here + (LINE_SAMPLES - 1) * LINE_SAMPLE_POINTS < tweak->first)
            continue;
        if (tweak->kind == TWEAK_LINE) {
            for (int32_t sample = 0; sample < LINE_SAMPLES; sample++)
                aim->offsets[sample] += tweak_amount(tweak, here + sample * LINE_SAMPLE_POINTS);
        } else if (tweak->kind == TWEAK_SPEED) {
            aim->extra_speed += tweak_amount(tweak, here);
        } else if (here >= tweak->first && tweak->kind == TWEAK_RESET) {
            aim->resets = true;
        } else if (here >= tweak->first && follower->cut_end == 0) {
            follower->cut_end = tweak->last;
        }
    }
    aim->cut_end = follower->cut_end != 0 ? &guide->points[follower->cut_end] : NULL;
}

input_t follower_drive(follower_t *follower, const guide_t *guide, const state_t *state,
                       const search_source_t *source, speed_t speed)
{
    follower_aim_t aim;
    take_aim(&aim, follower, guide);
    input_t input = aim.point->input;
    speed_t wanted = follower_guide_speed(follower, guide) + aim.extra_speed;
    if (aim.cut_end != NULL) {
        input = (input_t){.throttle = PEDAL_MAX};
        wanted = aim.cut_end->most_speed;
    } else if (aim.extra_speed >= 0) {
        wanted += aim.point->most_speed - aim.point->speed;
    }
    input.buttons = aim.resets ? BUTTON_RESET
                               : shift_buttons(&state->cars[source->car],
                                               &source->setup.entrants[source->car], speed);
    work_pedals(&input, (max32(wanted, LEAST_SPEED) - speed) * PEDAL_MAX / FULL_PEDAL_ERROR);
    const ratio_t lock = clamp32(follower_ops(source)->steer(&aim, state, source), -ONE, ONE);
    /* To the nearest, or each sweep would steer a little less than the last. */
    input.steer = (lock * STEER_MAX + toward(side_of(lock), ONE / 2)) / ONE;
    return input;
}
