/* Pads and wheels, as SDL's virtual joysticks. Those have no haptics. */
#include "cli/game/control_names.h"
#include "cli/game/device_settings.h"
#include "ports/pc/platform/window.h"
#include "tests/support/fixture.h"

#include <SDL.h>

static settings_t settings;
static pads_t *pads;
static Uint16 motors[2];

static int note_rumble(void *context, Uint16 heavy, Uint16 light)
{
    (void)context;
    motors[0] = heavy;
    motors[1] = light;
    return 0;
}

static void start(const char *yaml)
{
    fault_t fault = {0};
    ck_assert_msg(settings_load(&settings, scratch_text(yaml), control_find, &fault), "%s",
                  fault.text);
    ck_assert_ptr_null(pads_open(&pads, devices_choose, &settings));
}

static void finish(void)
{
    pads_close(pads);
    SDL_Quit();
}

static SDL_Joystick *plug_in(SDL_JoystickType type, const char *name)
{
    const int index = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        SDL_VIRTUAL_JOYSTICK_DESC_VERSION, (Uint16)type, SDL_CONTROLLER_AXIS_MAX,
        SDL_CONTROLLER_BUTTON_MAX, .nhats = 1, .name = name, .Rumble = note_rumble});
    ck_assert(index >= 0 && !pads_refresh(pads));
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

static control_state_t read_controls(void)
{
    control_state_t reading = {0};
    SDL_JoystickUpdate();
    pads_read(pads, EVERY_SEAT, &reading);
    return reading;
}

static input_t move(SDL_Joystick *joystick, int axis, int percent)
{
    SDL_JoystickSetVirtualAxis(joystick, axis,
                               (Sint16)(percent * (percent < 0 ? -AXIS_LOW : AXIS_HIGH) / 100));
    const control_state_t reading = read_controls();
    return controls_input(&(controls_t){0}, &reading, 1);
}

static bool is_held_at(int32_t seat, SDL_Joystick *joystick)
{
    control_state_t reading = {0};
    SDL_JoystickSetVirtualButton(joystick, 0, 1);
    SDL_JoystickUpdate();
    pads_read(pads, seat, &reading);
    SDL_JoystickSetVirtualButton(joystick, 0, 0);
    return actions_have(reading.held, ACTION_THROTTLE);
}

START_TEST(devices_take_turns_on_a_split_screen_unless_they_name_a_player)
{
    start(
        "devices: [{name: Near, throttle: button 0}, {name: Far, throttle: button 0, player: 2}]");
    SDL_Joystick *first = plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER, "A pad");
    ck_assert(!is_held_at(0, first) && is_held_at(1, first));
    SDL_Joystick *second = plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER, "Another");
    SDL_Joystick *far = plug_in(SDL_JOYSTICK_TYPE_WHEEL, "Far pedals");
    SDL_Joystick *near = plug_in(SDL_JOYSTICK_TYPE_WHEEL, "Near pedals");
    ck_assert(is_held_at(0, first) && !is_held_at(1, first));
    ck_assert(!is_held_at(0, second) && is_held_at(1, second));
    ck_assert(is_held_at(0, near) && !is_held_at(1, near));
    ck_assert(!is_held_at(0, far) && is_held_at(1, far));
    finish();
}
END_TEST

START_TEST(a_pad_steers_and_accelerates_by_degrees_past_its_dead_zone)
{
    start("pad: {dead_zone: 20, pedal_dead_zone: 0}");
    SDL_Joystick *pad = plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER, "Pad");
    ck_assert_int_eq(move(pad, SDL_CONTROLLER_AXIS_LEFTX, 19).steer, 0);
    ck_assert_int_eq(move(pad, SDL_CONTROLLER_AXIS_LEFTX, 40).steer, 32);
    ck_assert_int_eq(move(pad, SDL_CONTROLLER_AXIS_LEFTX, -100).steer, -STEER_MAX);
    ck_assert_int_eq(move(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -50).throttle, 64);
    ck_assert_int_eq(move(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 100).throttle, PEDAL_MAX);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, SDL_PRESSED);
    ck_assert_int_eq(move(pad, SDL_CONTROLLER_AXIS_LEFTX, 0).buttons, BUTTON_SHIFT_UP);
    finish();
}
END_TEST

START_TEST(a_wheel_has_a_range_and_can_have_two_pedals_on_one_axis)
{
    start("wheel: {steering_range: 40, dead_zone: 0, pedal_dead_zone: 0, throttle: axis 1 -, "
          "brake: axis 1 +}");
    SDL_Joystick *wheel = plug_in(SDL_JOYSTICK_TYPE_WHEEL, "Wheel");
    ck_assert_int_eq(move(wheel, 0, 10).steer, 32);
    ck_assert_int_eq(move(wheel, 0, -41).steer, -STEER_MAX);
    input_t input = move(wheel, 1, -100);
    ck_assert(input.throttle == PEDAL_MAX && input.brake == 0);
    input = move(wheel, 1, 25);
    ck_assert(input.throttle == 0 && input.brake == 64);
    SDL_JoystickSetVirtualHat(wheel, 0, SDL_HAT_DOWN);
    ck_assert(actions_have(read_controls().held, ACTION_DOWN));
    finish();
}
END_TEST

START_TEST(separate_pedals_work_with_the_wheel_and_can_be_unplugged)
{
    start("devices: [{name: pedals, throttle: axis 2 inverted, brake: axis 40, gear_3: button 7}]");
    SDL_Joystick *wheel = plug_in(SDL_JOYSTICK_TYPE_WHEEL, "Wheel");
    SDL_Joystick *pedals = plug_in(SDL_JOYSTICK_TYPE_UNKNOWN, "USB Pedals 2");
    ck_assert_int_eq(move(pedals, 2, 100).throttle, 0);
    ck_assert_int_eq(move(pedals, 0, 100).steer, 0);
    move(wheel, 0, 100);
    SDL_JoystickSetVirtualButton(pedals, 7, SDL_PRESSED);
    input_t input = move(pedals, 2, -100);
    ck_assert_mem_eq(&input, (&(input_t){STEER_MAX, PEDAL_MAX, 0, BUTTON_SHIFT_UP}), sizeof input);
    ck_assert_int_eq(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1), 0);
    ck_assert(pads_refresh(pads));
    input = move(wheel, 0, 100);
    ck_assert(input.steer == STEER_MAX && input.throttle == 0);
    ck_assert_int_eq(move(plug_in(SDL_JOYSTICK_TYPE_UNKNOWN, "USB Pedals 2"), 2, -100).throttle,
                     PEDAL_MAX);
    finish();
}
END_TEST

START_TEST(a_pad_rumbles_as_strongly_as_it_is_set_to)
{
    start("pad: {rumble: 50}");
    plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER, "Pad");
    pads_send_feedback(pads, EVERY_SEAT, &(feedback_t){.thud = ONE, .buzz = ONE / 2});
    ck_assert(motors[0] == UINT16_MAX / 2 && motors[1] == UINT16_MAX / 4);
    pads_send_feedback(pads, EVERY_SEAT, &(feedback_t){0});
    ck_assert(motors[0] == 0 && motors[1] == 0);
    finish();
}
END_TEST

START_TEST(watching_names_a_device_and_what_moves_on_it)
{
    start("units: kmh");
    SDL_Joystick *wheel = plug_in(SDL_JOYSTICK_TYPE_WHEEL, "Wheel");
    move(wheel, 3, 0);
    move(wheel, 3, -100);
    char said[1024] = "";
    for (char text[128] = "?"; SDL_PollEvent(NULL);
         snprintf(strchr(said, '\0'), sizeof text, "%s", text))
        pads_watch(pads, text, sizeof text);
    assert_contains(said, "Wheel: a wheel");
    assert_contains(said, "Wheel: axis 3 goes down to -100%");
    finish();
}
END_TEST

START_TEST(text_input_is_off_while_somebody_drives)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    start("name: A");
    window_t *window = NULL;
    keyboard_t keyboard = {.keys = &settings.keys};
    ck_assert_pstr_eq(window_open(&window, &keyboard, pads), NULL);
    ck_assert(!SDL_IsTextInputActive());
    window_start_text_input();
    ck_assert(SDL_IsTextInputActive());
    window_read_controls(window, 0);
    ck_assert(!SDL_IsTextInputActive());
    pads_close(pads);
    window_close(window);
}
END_TEST

void pads_tests(TCase *tests)
{
    tcase_add_test(tests, text_input_is_off_while_somebody_drives);
    tcase_add_test(tests, a_pad_steers_and_accelerates_by_degrees_past_its_dead_zone);
    tcase_add_test(tests, devices_take_turns_on_a_split_screen_unless_they_name_a_player);
    tcase_add_test(tests, a_wheel_has_a_range_and_can_have_two_pedals_on_one_axis);
    tcase_add_test(tests, separate_pedals_work_with_the_wheel_and_can_be_unplugged);
    tcase_add_test(tests, a_pad_rumbles_as_strongly_as_it_is_set_to);
    tcase_add_test(tests, watching_names_a_device_and_what_moves_on_it);
}
