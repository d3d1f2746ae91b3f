#include "cli/game/control_names.h"
#include "cli/game/device_settings.h"
#include "lib/player/live_run.h"
#include "ports/pc/platform/keyboard.h"
#include "tests/support/fixture.h"

#include <SDL.h>

static settings_t settings;

static fault_t load(const char *text)
{
    fault_t fault = {0};
    const bool ok = settings_load(&settings, scratch_text(text), control_find, &fault);
    ck_assert(ok == (fault.verdict == VERDICT_OK));
    return fault;
}

static bool has_key(action_t action, const char *name)
{
    for (size_t i = 0; i < MAX_CONTROLS; i++) {
        const control_t *key = &settings.keys.controls[action][i];
        if (key->kind == CONTROL_KEY && key->index == control_find(CONTROL_KEY, name))
            return true;
    }
    return false;
}

START_TEST(a_pad_feels_the_same_in_the_browser)
{
    ck_assert_str_eq(load("units: mph").text, "");
    ck_assert_int_eq(live_run_pad.dead_zone, settings.pad.dead_zone);
    ck_assert_int_eq(live_run_pad.pedal_dead_zone, settings.pad.pedal_dead_zone);
    ck_assert_int_eq(live_run_pad.steering_range, settings.pad.steering_range);
}
END_TEST

START_TEST(a_file_changes_only_what_it_names)
{
    ck_assert_str_eq(
        load("Name: Zoë\r\nunits: MPH\r\nkeys:\r\n  Shift-Up: [shift, P]\r\npad: {rumble: 25 %}")
            .text,
        "");
    ck_assert_str_eq(settings.name, "Zoë");
    ck_assert_int_eq(settings.pad.rumble, ONE / 4);
    ck_assert(settings.uses_mph && !settings.shifts_by_hand);
    ck_assert(has_key(ACTION_SHIFT_UP, "Left Shift") && has_key(ACTION_SHIFT_UP, "P"));
    ck_assert(!has_key(ACTION_SHIFT_UP, "X") && !has_key(ACTION_PAUSE, "P"));
    ck_assert(has_key(ACTION_THROTTLE, "Up") && has_key(ACTION_UP, "Up"));
}
END_TEST

START_TEST(a_file_of_only_comments_changes_nothing)
{
    ck_assert_str_eq(load(_i == 0 ? "" : "# units: mph\n").text, "");
    ck_assert(!settings.uses_mph && has_key(ACTION_THROTTLE, "Up"));
}
END_TEST

START_TEST(f1_and_escape_keep_the_uses_that_a_file_gives_them)
{
    ck_assert_str_eq(load("units: mph").text, "");
    ck_assert(has_key(ACTION_HELP, "F1"));
    ck_assert_str_eq(load("keys: {view: F1, reset: Escape}").text, "");
    ck_assert(has_key(ACTION_VIEW, "F1") && !has_key(ACTION_HELP, "F1"));
    ck_assert(has_key(ACTION_RESET, "Escape") && !has_key(ACTION_QUIT, "Escape"));
    ck_assert_str_eq(load("keys: {save: F1}").text, "");
    ck_assert(has_key(ACTION_SAVE, "F1") && !has_key(ACTION_HELP, "F1"));
}
END_TEST

START_TEST(the_keys_for_practice_give_way_to_those_of_a_file)
{
    ck_assert_str_eq(load("keys: {view: F6, reset: F9}").text, "");
    ck_assert(has_key(ACTION_VIEW, "F6") && !has_key(ACTION_REWIND, "F6"));
    ck_assert(has_key(ACTION_RESET, "F9") && !has_key(ACTION_LOAD_PLACE, "F9"));
    ck_assert(has_key(ACTION_SAVE_PLACE, "F5"));
}
END_TEST

static actions_t press(keyboard_t *keyboard, SDL_Scancode key)
{
    return keyboard_take_event(keyboard, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = key}})
        .actions;
}

START_TEST(no_binding_takes_the_menus_keys_from_them)
{
    ck_assert_str_eq(load("keys: {left: Right, right: J, restart: Return, reset: Escape, quit: [], "
                          "select: [], up: [], down: [], camera_down: Down}")
                         .text,
                     "");
    keyboard_t keyboard = {.keys = &settings.keys};
    ck_assert(press(&keyboard, SDL_SCANCODE_LEFT) == action_bit(ACTION_LEFT));
    ck_assert(press(&keyboard, SDL_SCANCODE_RIGHT) == action_bit(ACTION_RIGHT));
    ck_assert(press(&keyboard, SDL_SCANCODE_UP) == action_bit(ACTION_UP));
    ck_assert(press(&keyboard, SDL_SCANCODE_RETURN) == action_bit(ACTION_SELECT));
    ck_assert(press(&keyboard, SDL_SCANCODE_ESCAPE) == action_bit(ACTION_QUIT));
    ck_assert(press(&keyboard, SDL_SCANCODE_DOWN) == action_bit(ACTION_CAMERA_DOWN));
    keyboard.is_driving = true;
    ck_assert(press(&keyboard, SDL_SCANCODE_RIGHT) == action_bit(ACTION_LEFT));
    ck_assert(press(&keyboard, SDL_SCANCODE_ESCAPE) == action_bit(ACTION_RESET));
}
END_TEST

static const char *const mistakes[][2] = {
    {"keys:\n  throttle: Upp\n", ":2: throttle is 'Upp', but must be a key"},
    {"keys:\n  trottle: Up\n", ":2: unknown key 'trottle'"},
    {"keys:\n  throttle: K\n  brake: k\n", ":3: this control of brake is also given to throttle"},
    {"keys: {brake: [A, B, C, D, E]}\n", "more controls than the limit of 4"},
    {"wheel: {throttle: axis 1, brake: axis 1 inverted}\n", "to share an axis"},
    {"wheel: {throttle: axis}\n", "but must be like button 4"},
    {"wheel: {throttle: axis 2 upside down}\n", "but must be like button 4"},
    {"wheel: {throttle: button 99999999999999999999}\n", "but must be like button 4"},
    {"wheel: {throttle: righttrigger}\n", "but must be like button 4"},
    {"wheel: {steer: button 1}\n", "steer needs a whole axis"},
    {"wheel: {steering_range: 900}\n", "must be from 5 to 100"},
    {"wheel: {steering_range: 10, dead_zone: 10}\n", "must be more than dead_zone"},
    {"pad: {dead_zone: 0.1}\n", "write 10 or 0.1%"},
    {"pad: {throttle: righty}\n", "needs + or -"},
    {"wheel: {brake: axis 1 from 5% to 9%}\n", "but must be like button 4"},
    {"wheel: {brake: axis 1 from 5 to 90}\n", "but must be like button 4"},
    {"wheel: {brake: axis 1 from 0% to 101%}\n", "but must be like button 4"},
    {"wheel: {brake: axis 1 from -20% to 90%, throttle: axis 1 -}\n", "to share an axis"},
    {"wheel: {steer: axis 1 from 20% to 90%}\n", "steer needs a whole axis"},
    {"music_volume: 101\n", ":1: music_volume"},
    {"devices: [{steer: axis 0}]\n", "needs 'name'"},
};

START_TEST(a_mistake_is_named)
{
    const fault_t fault = load(mistakes[_i][0]);
    assert_contains(fault.text, mistakes[_i][1]);
}
END_TEST

void settings_tests(TCase *tests)
{
    tcase_add_test(tests, a_pad_feels_the_same_in_the_browser);
    tcase_add_test(tests, a_file_changes_only_what_it_names);
    tcase_add_loop_test(tests, a_file_of_only_comments_changes_nothing, 0, 2);
    tcase_add_test(tests, the_keys_for_practice_give_way_to_those_of_a_file);
    tcase_add_test(tests, f1_and_escape_keep_the_uses_that_a_file_gives_them);
    tcase_add_test(tests, no_binding_takes_the_menus_keys_from_them);
    tcase_add_loop_test(tests, a_mistake_is_named, 0, COUNT_OF(mistakes));
}
