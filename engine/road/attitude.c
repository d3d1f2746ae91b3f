#include "engine/road/attitude.h"

#include "engine/road/handling.h"

enum {
    STEERING_YAW = DEGREES(11),
    SLIDING_YAW = DEGREES(15),
    LEAN = DEGREES(3),
    JOLT_TICKS = 14,
    TUMBLE_HEIGHT = CENTIMETRES(230),
};

/* Fast at first, and at rest by the end. */
static ratio_t slowing(ratio_t share)
{
    return ONE - fixed_mul(ONE - share, ONE - share);
}

static void add_incident(attitude_t *attitude, const handling_t *handling)
{
    const ratio_t share =
        fixed_share(handling->incident_age, incident_duration(handling->incident));
    const angle_t two_turns =
        toward(handling->incident_side, fixed_scale(2 * TURN, slowing(share)));
    const ratio_t hop = fixed_sin(share * 2);
    if (handling->incident == INCIDENT_SPIN) {
        attitude->yaw += two_turns;
    } else if (handling->incident == INCIDENT_TUMBLE) {
        /* One high bounce for the first roll, and a lower one for the second. */
        const ratio_t bounce = abs32(fixed_sin(two_turns / 2));
        attitude->roll += two_turns;
        attitude->yaw += toward(handling->incident_side, fixed_mul(DEGREES(40), hop));
        attitude->pitch -= fixed_mul(DEGREES(22), bounce);
        attitude->lift += fixed_scale(fixed_scale(TUMBLE_HEIGHT, bounce), ONE - share * 3 / 4);
    } else if (handling->incident == INCIDENT_KNOCK) {
        attitude->pitch -= fixed_mul(DEGREES(7), hop);
        attitude->lift += fixed_mul(CENTIMETRES(25), hop);
    }
}

attitude_t attitude_of(const road_car_t *car, ticks_t tick)
{
    const handling_t *handling = &car->handling;
    const ratio_t turning = fixed_mul(handling->lock, handling_authority(car->body.speed));
    attitude_t attitude = {
        .yaw = fixed_mul(turning, STEERING_YAW + fixed_mul(SLIDING_YAW, handling->slide)),
        .roll = -fixed_mul(turning, fixed_mul(LEAN, car->body.speed)),
    };
    const ticks_t since_bump = tick - handling->bump_tick;
    const bool is_jolted = handling->bump_tick != 0 && since_bump >= 0 && since_bump < JOLT_TICKS;
    const ratio_t jolt = is_jolted ? (JOLT_TICKS - since_bump) * (ONE / JOLT_TICKS) : 0;
    const ratio_t roughness = max32(jolt, handling->dust / 2);
    const angle_t phase = tick % 8 * (TURN / 8);
    attitude.roll += fixed_mul(fixed_mul(DEGREES(2), roughness), fixed_sin(phase));
    attitude.lift = fixed_mul(fixed_mul(CENTIMETRES(7), roughness), abs32(fixed_cos(phase)));
    add_incident(&attitude, handling);
    return attitude;
}
