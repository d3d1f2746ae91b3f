#include "engine/drivers/force_feedback.h"

#include "engine/race/race.h"

enum { BUMP_TICKS = 14, FULL_WEIGHT_SPEED = KMH(200) };

feedback_t feedback_of(const state_t *state, const setup_t *setup, int32_t car)
{
    const motion_t motion = race_motion(state, setup, car);
    const ticks_t tick = state->race.tick;
    if (state->cars[car].timing.status != STATUS_RACING)
        return (feedback_t){0};
    const ratio_t pace = fixed_share(motion.speed, FULL_WEIGHT_SPEED);
    const ratio_t bump =
        motion.bump_tick != 0 ? fixed_share(motion.bump_tick + BUMP_TICKS - tick, BUMP_TICKS) : 0;
    const ratio_t thud =
        max32(max32(bump, motion.is_thrown ? ONE / 2 + pace / 2 : 0), motion.dust / 2);
    /* The tyres pull the wheel straight, and go light as they slide. */
    const ratio_t weight =
        fixed_mul(PERCENT(12) + fixed_mul(PERCENT(68), pace), ONE - motion.slide * 2 / 3);
    const ratio_t shake = toward(tick / 3 % 2 * 2 - 1, thud / 4);
    return (feedback_t){clamp32(shake - fixed_mul(motion.lock, weight), -ONE, ONE), thud,
                        max32(motion.slide / 2, motion.dust / 3)};
}
