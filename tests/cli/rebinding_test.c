/* The page of controls and their names, with SDL's virtual joysticks. */
#include "cli/game/bindings_page.h"
#include "cli/game/control_names.h"
#include "cli/game/device_settings.h"
#include "cli/game/help_page.h"
#include "formats/settings/rebinding.h"
#include "tests/support/fixture.h"

#include <SDL.h>

enum { ROW_THROTTLE, ROW_BRAKE, ROW_LEFT, ROW_RIGHT, ROW_SHIFT_UP, ROW_RESET = 6 };

static game_session_t game;
static bindings_page_t page;

static void start(void)
{
    game = (game_session_t){.overlay = overlay_open()};
    ck_assert(settings_load(&game.settings, NULL, control_find, &(fault_t){0}));
    ck_assert_ptr_null(pads_open(&game.pads, devices_choose, &game.settings));
}

static void finish(void)
{
    overlay_close(&game.overlay);
    pads_close(game.pads);
    SDL_Quit();
}

/* Its page is opened. */
static SDL_Joystick *plug_in(SDL_JoystickType type, const char *name)
{
    const int index = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        SDL_VIRTUAL_JOYSTICK_DESC_VERSION, (Uint16)type, SDL_CONTROLLER_AXIS_MAX,
        SDL_CONTROLLER_BUTTON_MAX, .nhats = 1, .name = name});
    device_info_t devices[MAX_DEVICES];
    ck_assert(index >= 0 && !pads_refresh(game.pads));
    bindings_page_open_device(&page, &game,
                              &devices[pads_list(game.pads, EVERY_SEAT, devices) - 1]);
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

static bool send(actions_t actions)
{
    SDL_JoystickUpdate();
    return bindings_page_handle(&page, &(input_event_t){.actions = actions});
}

static void choose_row(int32_t row)
{
    page.list.cursor = row;
    send(action_bit(ACTION_SELECT));
}

static void press_key(const char *name)
{
    bindings_page_handle(
        &page,
        &(input_event_t){.control = {CONTROL_KEY, .index = control_find(CONTROL_KEY, name)}});
}

static input_t move(SDL_Joystick *joystick, int axis, int percent)
{
    control_state_t reading = {0};
    SDL_JoystickSetVirtualAxis(joystick, axis, (Sint16)axis_reading_of(percent));
    send(0);
    pads_read(game.pads, EVERY_SEAT, &reading);
    return controls_input(&(controls_t){0}, &reading, 1);
}

static void set_button(SDL_Joystick *joystick, int button, Uint8 state)
{
    SDL_JoystickSetVirtualButton(joystick, button, state);
    send(0);
}

static void assert_first(const bindings_t *bindings, action_t action, const char *wanted)
{
    const control_text_t name = control_format(bindings->controls[action], control_name);
    ck_assert_str_eq(name.text, wanted);
}

START_TEST(a_key_in_use_is_swapped_or_taken_and_the_page_says_so)
{
    start();
    bindings_page_open_keys(&page, &game, 0);
    choose_row(ROW_SHIFT_UP);
    press_key("R");
    assert_first(&game.settings.keys, ACTION_SHIFT_UP, "R");
    assert_first(&game.settings.keys, ACTION_RESET, "X");
    assert_contains(page.message, "was for PUT CAR BACK");
    choose_row(ROW_RESET);
    press_key("W");
    ck_assert_uint_eq(bindings_count(&game.settings.keys, ACTION_THROTTLE), 1);
    assert_contains(page.message, "taken from ACCELERATE");
    choose_row(ROW_RESET);
    press_key("Escape");
    ck_assert(!game.keyboard.is_binding);
    assert_first(&game.settings.keys, ACTION_RESET, "W");

    choose_row(page.list.count - 1);
    send(action_bit(ACTION_RIGHT));
    send(action_bit(ACTION_SELECT));
    assert_first(&game.settings.keys, ACTION_RESET, "R");
    ck_assert_uint_eq(bindings_count(&game.settings.keys, ACTION_THROTTLE), 2);

    bindings_page_open_keys(&page, &game, 1);
    choose_row(ROW_THROTTLE);
    press_key("W");
    assert_first(&game.settings.second_keys, ACTION_THROTTLE, "W");
    assert_contains(page.message, "Both players have");
    finish();
}
END_TEST

START_TEST(a_pad_is_bound_by_its_names_and_not_to_the_button_that_asked)
{
    start();
    SDL_Joystick *pad = plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER, "Pad");
    set_button(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    choose_row(ROW_RESET);
    set_button(pad, SDL_CONTROLLER_BUTTON_A, SDL_RELEASED);
    ck_assert(game.keyboard.is_binding);
    set_button(pad, SDL_CONTROLLER_BUTTON_LEFTSTICK, SDL_PRESSED);
    set_button(pad, SDL_CONTROLLER_BUTTON_LEFTSTICK, SDL_RELEASED);
    assert_first(&game.settings.pad, ACTION_RESET, "leftstick");
    const help_text_t hint =
        help_device_controls(&game, 0, &(help_line_t){.actions = {HELP_KEY(RESET)}});
    ck_assert_str_eq(hint.text, "L stick in");

    choose_row(ROW_THROTTLE);
    move(pad, SDL_CONTROLLER_AXIS_RIGHTX, 30);
    move(pad, SDL_CONTROLLER_AXIS_RIGHTY, -80);
    move(pad, SDL_CONTROLLER_AXIS_RIGHTY, 0);
    assert_first(&game.settings.pad, ACTION_THROTTLE, "righty -");
    ck_assert_int_eq(move(pad, SDL_CONTROLLER_AXIS_RIGHTY, -100).throttle, PEDAL_MAX);
    finish();
}
END_TEST

static const struct {
    int rest, full;
    const char *name;
} pedals[] = {{100, -100, "axis 2 inverted"},
              {-98, 99, "axis 2"},
              {3, -100, "axis 2 -"},
              {85, -40, "axis 2 from 85% to -40%"}};

START_TEST(a_pedal_is_bound_with_its_rest_and_its_full_travel)
{
    start();
    SDL_Joystick *wheel = plug_in(SDL_JOYSTICK_TYPE_WHEEL, "Wheel");
    const int half_way = (pedals[_i].rest + pedals[_i].full) / 2;
    move(wheel, 2, pedals[_i].rest);
    choose_row(ROW_BRAKE);
    move(wheel, 0, 12);
    move(wheel, 2, half_way);
    move(wheel, 2, pedals[_i].full);
    ck_assert(game.keyboard.is_binding);
    ck_assert_int_eq(move(wheel, 2, pedals[_i].rest).brake, 0);
    assert_first(&game.settings.wheel, ACTION_BRAKE, pedals[_i].name);
    assert_between(move(wheel, 2, pedals[_i].full).brake, PEDAL_MAX - 2, PEDAL_MAX);
    assert_between(move(wheel, 2, half_way).brake, 115, 130);
    finish();
}
END_TEST

START_TEST(a_wheel_steers_from_its_middle_however_far_it_was_turned)
{
    start();
    SDL_Joystick *wheel = plug_in(SDL_JOYSTICK_TYPE_WHEEL, "Wheel");
    move(wheel, 3, 15);
    choose_row(ROW_LEFT);
    move(wheel, 3, -30);
    move(wheel, 3, 10);
    assert_first(&game.settings.wheel, ACTION_LEFT, "axis 3 -");
    choose_row(ROW_SHIFT_UP);
    SDL_JoystickSetVirtualHat(wheel, 0, SDL_HAT_DOWN);
    send(0);
    SDL_JoystickSetVirtualHat(wheel, 0, SDL_HAT_CENTERED);
    send(0);
    assert_first(&game.settings.wheel, ACTION_SHIFT_UP, "hat down");
    finish();
}
END_TEST

START_TEST(separate_pedals_get_controls_of_their_own)
{
    start();
    SDL_Joystick *wheel = plug_in(SDL_JOYSTICK_TYPE_WHEEL, "Racer");
    SDL_Joystick *own = plug_in(SDL_JOYSTICK_TYPE_UNKNOWN, "Racer pedals");
    move(own, 0, -100);
    choose_row(ROW_THROTTLE);
    move(own, 0, 100);
    move(own, 0, -100);
    ck_assert_str_eq(game.settings.devices[0].name, "Racer pedals");
    input_t input = move(wheel, 0, 100);
    ck_assert(input.steer == STEER_MAX && input.throttle == 0);
    move(wheel, 0, 0);
    input = move(own, 0, 100);
    ck_assert(input.steer == 0 && input.throttle == PEDAL_MAX);

    choose_row(ROW_BRAKE);
    ck_assert(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1) == 0 && pads_refresh(game.pads));
    ck_assert(!send(0) && !game.keyboard.is_binding);
    finish();
}
END_TEST

START_TEST(keys_are_named_as_they_are_bound_and_as_a_split_screen_leaves_them)
{
    static const help_line_t steer = {.actions = {HELP_KEY(LEFT), HELP_KEY(RIGHT)}};
    start();
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    ck_assert_int_eq(SDL_InitSubSystem(SDL_INIT_VIDEO), 0);
    plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER, "Pad");
    help_text_t names = help_keys(&game, &game.settings.keys, &steer, MAX_CONTROLS);
    ck_assert_str_eq(names.text, "Left / Right arrow, A / D");
    names = help_device_controls(&game, 0, &steer);
    ck_assert_str_eq(names.text, "Stick left / right");
    game.keyboard.is_shared = true;
    names = help_keys(&game, &game.settings.keys, &steer, MAX_CONTROLS);
    ck_assert_str_eq(names.text, "A / D");
    finish();
}
END_TEST

START_TEST(a_race_keeps_its_own_view_and_hud)
{
    const render_settings_t *render = &game.viewport.settings;
    start();
    game_session_set_look(&game, (game_look_t){VIEW_TV, .hides_hud = true});
    game_session_set_racing(&game, true);
    ck_assert(render->view == VIEW_CHASE && !render->hud.is_hidden);
    game_session_set_look(&game, (game_look_t){.view = VIEW_COCKPIT});
    game_session_set_racing(&game, false);
    ck_assert(render->view == VIEW_TV && render->hud.is_hidden);
    game_session_set_racing(&game, true);
    ck_assert_int_eq(render->view, VIEW_COCKPIT);
    finish();
}
END_TEST

void rebinding_tests(TCase *tests)
{
    tcase_add_test(tests, a_key_in_use_is_swapped_or_taken_and_the_page_says_so);
    tcase_add_test(tests, a_pad_is_bound_by_its_names_and_not_to_the_button_that_asked);
    tcase_add_loop_test(tests, a_pedal_is_bound_with_its_rest_and_its_full_travel, 0,
                        COUNT_OF(pedals));
    tcase_add_test(tests, a_wheel_steers_from_its_middle_however_far_it_was_turned);
    tcase_add_test(tests, separate_pedals_get_controls_of_their_own);
    tcase_add_test(tests, keys_are_named_as_they_are_bound_and_as_a_split_screen_leaves_them);
    tcase_add_test(tests, a_race_keeps_its_own_view_and_hud);
}
