#include "engine/drivers/feedback.h"

#include "engine/math/fixed.h"

enum { BUMP_TICKS = 14, FULL_WEIGHT_SPEED = KMH(200) };

feedback_t feedback_of(const state_t *state, int32_t car)
{
    const road_car_t *own = &state->road.cars[car];
    const handling_t *handling = &own->handling;
    const ticks_t tick = state->race.tick;
    if (state->cars[car].timing.status != STATUS_RACING)
        return (feedback_t){0};
    const ratio_t pace = fixed_share(own->body.speed, FULL_WEIGHT_SPEED);
    const bool is_thrown =
        handling->incident != INCIDENT_NONE && handling->incident != INCIDENT_RECOVERY;
    const ratio_t bump = handling->bump_tick != 0
                             ? fixed_share(handling->bump_tick + BUMP_TICKS - tick, BUMP_TICKS)
                             : 0;
    const ratio_t thud = max32(max32(bump, is_thrown ? ONE / 2 + pace / 2 : 0), handling->dust / 2);
    /* The tyres pull the wheel straight, and go light as they slide. */
    const ratio_t weight =
        fixed_mul(PERCENT(12) + fixed_mul(PERCENT(68), pace), ONE - handling->slide * 2 / 3);
    const ratio_t shake = toward(tick / 3 % 2 * 2 - 1, thud / 4);
    return (feedback_t){clamp32(shake - fixed_mul(handling->lock, weight), -ONE, ONE), thud,
                        max32(handling->slide / 2, handling->dust / 3)};
}
