/* Turns keys, pads and wheels into the input that a race records. */
#ifndef ENGINE_DRIVERS_CONTROLS_H
#define ENGINE_DRIVERS_CONTROLS_H

#include "engine/state/input.h"

/* X(constant, name in a settings file). Those before UP work during a race. */
/* clang-format off */
#define ACTIONS(X) \
    X(LEFT, left) X(RIGHT, right) X(THROTTLE, throttle) X(BRAKE, brake) \
    X(SHIFT_UP, shift_up) X(SHIFT_DOWN, shift_down) X(RESET, reset) \
    X(GEAR_1, gear_1) X(GEAR_2, gear_2) X(GEAR_3, gear_3) \
    X(GEAR_4, gear_4) X(GEAR_5, gear_5) X(GEAR_6, gear_6) \
    X(RESTART, restart) X(PAUSE, pause) X(QUIT, quit) \
    X(VIEW, view) X(MODEL, model) X(HUD, hud) X(INPUTS, inputs) X(UNITS, units) \
    X(FRAME_COUNTER, frame_counter) X(FULL_SCREEN, full_screen) X(SCREENSHOT, screenshot) X(HELP, help) \
    X(REWIND, rewind) X(SLOW, slow) X(ADVANCE, advance) X(SAVE_PLACE, save_place) X(LOAD_PLACE, load_place) \
    X(UP, up) X(DOWN, down) X(SELECT, select) X(BACK, back) \
    X(REVERSE, reverse) X(STEP_BACK, step_back) X(STEP_FORWARD, step_forward) \
    X(TO_START, to_start) X(TO_END, to_end) X(FOLLOW, follow) \
    X(FILM_VIEW, film_view) X(CAMERA_LEFT, camera_left) X(CAMERA_RIGHT, camera_right) \
    X(CAMERA_UP, camera_up) X(CAMERA_DOWN, camera_down) X(CAMERA_IN, camera_in) X(CAMERA_OUT, camera_out) \
    X(MARK_IN, mark_in) X(MARK_OUT, mark_out) X(LOOP, loop) X(ADD_KEY, add_key) X(ADD_SHOT, add_shot) \
    X(PREVIOUS_GHOST, previous_ghost) X(NEXT_GHOST, next_ghost) X(SHOW_FILM, show_film) X(EXPORT, export) \
    X(DELETE, delete) X(UNDO, undo) X(REDO, redo) X(SAVE, save) X(TEST_DRIVE, test_drive)
/* clang-format on */

#define ACTION_CONSTANT(constant, name) ACTION_##constant,
typedef enum { ACTIONS(ACTION_CONSTANT) ACTION_COUNT } action_t;

enum {
    ANALOG_ACTIONS = ACTION_BRAKE + 1,
    DRIVING_ACTIONS = ACTION_RESTART,
    RACING_ACTIONS = ACTION_UP,
    MAX_SEATS = 2, /* people at one machine */
};

typedef uint64_t actions_t; /* a bit for each */

static inline actions_t action_bit(action_t action)
{
    return (actions_t)1 << action;
}

static inline bool actions_have(actions_t actions, action_t action)
{
    return (actions >> action & 1) != 0;
}

/* -1, 0 or 1. */
static inline int32_t actions_way(actions_t actions, action_t back, action_t on)
{
    return actions_have(actions, on) - actions_have(actions, back);
}

/* A pad's controls have names, and are in the same places on every make. */
typedef enum {
    CONTROL_NONE,
    CONTROL_KEY,
    CONTROL_BUTTON,
    CONTROL_HAT,
    CONTROL_PAD_BUTTON,
    CONTROL_AXIS,
    CONTROL_PAD_AXIS,
} control_kind_t;

enum { AXIS_LOW = -32768, AXIS_HIGH = 32767 };

typedef struct {
    control_kind_t kind;
    int32_t index;
    int32_t rest, full; /* an axis's readings at each end; a hat's direction is in `full` */
} control_t;

enum { MAX_CONTROLS = 4, MAX_DEVICE_NAME_BYTES = 63 };

/* How one kind of device drives. */
typedef struct {
    char name[MAX_DEVICE_NAME_BYTES + 1]; /* a part of the device's own */
    control_t controls[ACTION_COUNT][MAX_CONTROLS];
    ratio_t dead_zone, pedal_dead_zone;
    ratio_t steering_range; /* the share of the travel that gives full lock */
    ratio_t rumble, force;
    int32_t player; /* whose it is on a split screen, from 1; or 0 to take turns */
} bindings_t;

/* What is being held, on all devices together. Zero it to begin. */
typedef struct {
    actions_t held;    /* an axis counts once it is half way */
    actions_t pressed; /* only by what is either up or down */
    ratio_t levels[ANALOG_ACTIONS];
} control_state_t;

/* Takes in what a control reads: 0 or 1, a hat's bits, or an axis's value. */
void control_state_add(control_state_t *state, const bindings_t *bindings, action_t action,
                       const control_t *control, int32_t reading);

/* What carries over from tick to tick. Zero it to begin. */
typedef struct {
    input_t eased; /* keys and buttons build up and die away */
    number_t buttons;
} controls_t;

/* The input for one tick. `gear` is the car's, for a lever that names the one to be in. */
input_t controls_input(controls_t *controls, const control_state_t *state, number_t gear);

#endif
