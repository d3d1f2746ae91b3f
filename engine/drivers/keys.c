#include "engine/drivers/keys.h"

#include "engine/math/fixed.h"

/* For each tick. The wheel centres faster than it turns, so a tap is a small correction. */
enum { TURNING = 7, CENTRING = 13, PRESSING = 40, LIFTING = 64 };

static number_t pedal(number_t last, bool held)
{
    return held ? min32(last + PRESSING, PEDAL_MAX) : max32(last - LIFTING, 0);
}

input_t keys_input(const input_t *last, const keys_t *keys)
{
    const int32_t side = keys->right - keys->left;
    const bool is_centring = side == 0 || toward(side, last->steer) < 0;
    return (input_t){
        .steer =
            fixed_approach(last->steer, toward(side, STEER_MAX), is_centring ? CENTRING : TURNING),
        .throttle = pedal(last->throttle, keys->throttle),
        .brake = pedal(last->brake, keys->brake),
        .buttons = keys->buttons,
    };
}
