#include "engine/drivers/controls.h"

#include "engine/math/fixed.h"

/* For each tick. The wheel centres faster than it turns, so a tap is a small correction. */
enum { TURNING = 7, CENTRING = 13, PRESSING = 40, LIFTING = 64 };

void control_state_add(control_state_t *state, const bindings_t *bindings, action_t action,
                       const control_t *control, int32_t reading)
{
    if (control->kind < CONTROL_AXIS) {
        if (control->kind == CONTROL_HAT ? (reading & control->full) != 0 : reading != 0) {
            state->held |= action_bit(action);
            state->pressed |= action_bit(action);
        }
        return;
    }
    const bool steers = action == ACTION_LEFT || action == ACTION_RIGHT;
    const ratio_t travel = (reading - control->rest) * ONE / (control->full - control->rest);
    const ratio_t slack = steers ? bindings->dead_zone : bindings->pedal_dead_zone;
    const ratio_t level =
        fixed_share(travel - slack, (steers ? bindings->steering_range : ONE) - slack);
    if (level > ONE / 2)
        state->held |= action_bit(action);
    if ((int32_t)action < ANALOG_ACTIONS)
        state->levels[action] = max32(state->levels[action], level);
}

static number_t pedal(number_t last, bool held)
{
    return held ? min32(last + PRESSING, PEDAL_MAX) : max32(last - LIFTING, 0);
}

static input_t ease(const input_t *last, actions_t pressed)
{
    const int32_t side = actions_way(pressed, ACTION_LEFT, ACTION_RIGHT);
    const bool is_centring = side == 0 || toward(side, last->steer) < 0;
    return (input_t){
        .steer =
            fixed_approach(last->steer, toward(side, STEER_MAX), is_centring ? CENTRING : TURNING),
        .throttle = pedal(last->throttle, actions_have(pressed, ACTION_THROTTLE)),
        .brake = pedal(last->brake, actions_have(pressed, ACTION_BRAKE)),
    };
}

/* An inputs file cannot say both shifts at once, so neither does this. */
static number_t shift_of(actions_t held, number_t gear, number_t last_buttons)
{
    /* A shift acts as its button goes down, so a lever has to let go between two. */
    for (number_t wanted = 1; ACTION_GEAR_1 + wanted - 1 <= ACTION_GEAR_6; wanted++) {
        const number_t shift = wanted > gear ? BUTTON_SHIFT_UP : BUTTON_SHIFT_DOWN;
        if (actions_have(held, (action_t)(ACTION_GEAR_1 + wanted - 1)))
            return wanted != gear ? shift & ~last_buttons : 0;
    }
    if (actions_have(held, ACTION_SHIFT_UP))
        return BUTTON_SHIFT_UP;
    return actions_have(held, ACTION_SHIFT_DOWN) ? BUTTON_SHIFT_DOWN : 0;
}

static number_t scaled(ratio_t level, number_t most)
{
    return (level * most + ONE / 2) / ONE;
}

input_t controls_input(controls_t *controls, const control_state_t *state, number_t gear)
{
    const input_t *eased = &controls->eased;
    const ratio_t *levels = state->levels;
    controls->eased = ease(eased, state->pressed);
    controls->buttons = shift_of(state->held, gear, controls->buttons) |
                        (actions_have(state->held, ACTION_RESET) ? BUTTON_RESET : 0);
    /* Keys take over the steering, in case a wheel has been left off centre. */
    return (input_t){eased->steer != 0 ? eased->steer
                                       : scaled(levels[ACTION_RIGHT], STEER_MAX) -
                                             scaled(levels[ACTION_LEFT], STEER_MAX),
                     max32(eased->throttle, scaled(levels[ACTION_THROTTLE], PEDAL_MAX)),
                     max32(eased->brake, scaled(levels[ACTION_BRAKE], PEDAL_MAX)),
                     controls->buttons};
}
