#include "cli/game/device_settings.h"
#include "tests/support/fixture.h"

static settings_t settings;

static fault_t load(const char *text)
{
    fault_t fault = {0};
    const bool ok = settings_load(&settings, scratch_text(text), pads_find_control, &fault);
    ck_assert(ok == (fault.verdict == VERDICT_OK));
    return fault;
}

static bool has_key(action_t action, const char *name)
{
    for (size_t i = 0; i < MAX_CONTROLS; i++) {
        const control_t *key = &settings.keys.controls[action][i];
        if (key->kind == CONTROL_KEY && key->index == pads_find_control(CONTROL_KEY, name))
            return true;
    }
    return false;
}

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
    tcase_add_test(tests, a_file_changes_only_what_it_names);
    tcase_add_loop_test(tests, a_file_of_only_comments_changes_nothing, 0, 2);
    tcase_add_loop_test(tests, a_mistake_is_named, 0, COUNT_OF(mistakes));
}
