/* What a driver does during one tick. */
#ifndef ENGINE_STATE_INPUT_H
#define ENGINE_STATE_INPUT_H

#include "engine/state/field_table.h"

enum { STEER_MAX = 127, PEDAL_MAX = 255 };

/* Shifts and resets act on the tick at which the button goes down. */
enum {
    BUTTON_SHIFT_UP = 1,
    BUTTON_SHIFT_DOWN = 2,
    BUTTON_RESET = 4,
    BUTTON_DROPPED_OUT = 8, /* nobody is at the wheel: the car coasts */
};

#define INPUT_FIELDS(X)                                                \
    X(1, number, steer, -STEER_MAX, STEER_MAX) /* positive is right */ \
    X(2, number, throttle, 0, PEDAL_MAX)                               \
    X(3, number, brake, 0, PEDAL_MAX)                                  \
    X(4, number, buttons, 0, UINT16_MAX)

typedef struct {
    INPUT_FIELDS(FIELD_MEMBER)
} input_t;

/* A logged car's gearbox is not ours, so its gear is held in the spare buttons. -1 is reverse. */
enum { LOGGED_GEAR_SHIFT = 8, UNKNOWN_GEAR = -2 };

static inline number_t logged_gear_buttons(int32_t gear)
{
    return (gear - UNKNOWN_GEAR) << LOGGED_GEAR_SHIFT;
}

static inline int32_t input_logged_gear(const input_t *input)
{
    return (input->buttons >> LOGGED_GEAR_SHIFT) + UNKNOWN_GEAR;
}

static inline ratio_t input_pedal_share(number_t pedal)
{
    return pedal * 64 + (pedal + 1) / 4;
}

#endif
