#include "cli/game/control_names.h"
#include "engine/math/random.h"
#include "formats/io/input.h"
#include "formats/settings/rebinding.h"
#include "formats/settings/settings_writer.h"
#include "tests/support/fixture.h"

#include <SDL.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[64], path[128];
static settings_t before, after;

static void put(const char *text)
{
    FILE *file = fopen(path, "w");
    ck_assert(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void load(settings_t *settings, const char *from)
{
    fault_t fault = {0};
    ck_assert_msg(settings_load(settings, from, control_find, &fault), "%s", fault.text);
}

/* With NULL there is no file. */
static void start(const char *text)
{
    snprintf(folder, sizeof folder, "/tmp/chicane-settings-XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/settings.yaml", folder);
    if (text != NULL)
        put(text);
    load(&before, text != NULL ? path : NULL);
    after = before;
}

static void finish(void)
{
    ck_assert(unlink(path) == 0 && rmdir(folder) == 0);
}

static fault_t save(void)
{
    fault_t fault = {0};
    if (settings_save(path, &(settings_change_t){&before, &after, control_find, control_name},
                      &fault))
        before = after;
    return fault;
}

static void assert_text(const char *wanted)
{
    bytes_t text = {0};
    ck_assert(input_load(&text, path, 1, &(fault_t){0}));
    ck_assert_str_eq((const char *)text.data, wanted);
    bytes_free(&text);
}

static void give_key(int32_t action, const char *name)
{
    bindings_give(&after.keys, action, 0,
                  &(control_t){CONTROL_KEY, .index = control_find(CONTROL_KEY, name)});
}

START_TEST(only_what_was_changed_is_changed)
{
    start("# Mine\r\nUnits: MPH   # as at home\r\n\r\nkeys:\r\n  # left hand\r\n"
          "  Shift-Up: shift\r\n  reset: T # far away\r\n");
    give_key(ACTION_RESET, "Y");
    ck_assert_str_eq(save().text, "");
    assert_text("# Mine\r\nUnits: MPH   # as at home\r\n\r\nkeys:\r\n  # left hand\r\n"
                "  Shift-Up: shift\r\n  reset: Y # far away\r\n");
    finish();
}
END_TEST

START_TEST(a_missing_file_is_made_with_only_the_changes)
{
    start(NULL);
    ck_assert_str_eq(save().text, "");
    ck_assert_int_ne(access(path, F_OK), 0);
    after.music_percent = 30;
    ck_assert_str_eq(save().text, "");
    assert_text("music_volume: 30\n");
    finish();
}
END_TEST

START_TEST(what_a_person_writes_meanwhile_is_kept)
{
    start("name: Ada\n");
    put("name: Grace # since noon\nkeys:\n  view: [K, C]\n");
    give_key(ACTION_RESET, "K");
    ck_assert_str_eq(save().text, "");
    assert_text("name: Grace # since noon\nkeys:\n  view: C\n  reset: K\n");
    finish();
}
END_TEST

static const char *const spoilt[] = {"keys: {brake: [", "keys: {brake: Spaec}\n", "- a list\n"};

START_TEST(a_file_that_no_longer_reads_is_left_alone)
{
    start("name: Ada\n");
    put(spoilt[_i]);
    after.uses_mph = true;
    const fault_t fault = save();
    assert_contains(fault.text, "settings.yaml:");
    assert_text(spoilt[_i]);
    finish();
}
END_TEST

START_TEST(a_link_stays_a_link_and_its_file_stays_private)
{
    char target[sizeof path];
    struct stat status;
    start("units: kmh\n");
    snprintf(target, sizeof target, "%s/real.yaml", folder);
    ck_assert(chmod(path, 0600) == 0 && rename(path, target) == 0 &&
              symlink("real.yaml", path) == 0);
    after.uses_mph = true;
    ck_assert_str_eq(save().text, "");
    assert_text("units: mph\n");
    ck_assert(stat(target, &status) == 0 && (status.st_mode & 0777) == 0600);
    ck_assert_int_eq(unlink(target), 0);
    after.uses_mph = false;
    ck_assert_int_eq(save().verdict, VERDICT_ERROR);
    ck_assert(lstat(path, &status) == 0 && S_ISLNK(status.st_mode));
    finish();
}
END_TEST

START_TEST(names_stay_as_they_were_typed)
{
    static const char *const names[] = {"Driver #2", "null", "a: b", " Zoë ", "[\"'", "no", ""};
    static settings_t read;
    start("# nothing yet");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        snprintf(after.name, sizeof after.name, "%s", names[i]);
        snprintf(after.track, sizeof after.track, "%s", names[i]);
        ck_assert_str_eq(save().text, "");
        load(&read, path);
        ck_assert_str_eq(read.name, names[i]);
        ck_assert_str_eq(read.track, names[i]);
    }
    finish();
}
END_TEST

START_TEST(every_key_has_a_name_that_finds_it)
{
    for (int32_t key = 1; key < SDL_NUM_SCANCODES; key++)
        ck_assert_int_eq(control_find(CONTROL_KEY, control_name(CONTROL_KEY, key).text), key);
}
END_TEST

static control_t random_control(device_kind_t kind, uint32_t choice)
{
    static const char *const names[][12] = {
        [DEVICE_KEYS] = {"R", "Up", "W", "F1", ",", "[", "#", "Key 100", "Q", "Space", "-", "'"},
        [DEVICE_SECOND_KEYS] = {"Left", "Right", "Up", "/", ".", ",", "I", "J", "K", "L", "1", "N"},
        [DEVICE_PAD] = {"a", "b", "y", "dpleft", "start", "leftx -", "leftx +", "rightx -",
                        "rightx +", "lefty -", "lefttrigger", "righttrigger"},
        [DEVICE_WHEEL] = {"button 0", "button 4", "hat left", "hat 1 up", "axis 0 -", "axis 0 +",
                          "axis 0", "axis 1 +", "axis 1 -", "axis 2 inverted",
                          "axis 2 from 90% to -35%", "axis 1 from 0% to 60%"}};
    control_t control;
    kind = kind == DEVICE_NAMED ? DEVICE_WHEEL : kind;
    ck_assert(control_parse(&control, names[kind][choice % COUNT_OF(*names)], kind, control_find));
    return control;
}

START_TEST(any_changes_read_back_as_they_were_made)
{
    static const char *const texts[] = {
        "# kept\n", "\xEF\xBB\xBF# kept\r\nKeys:\r\n    Shift Up: x\r\n\r\nPAD: {brake: []}",
        ("keys: {throttle: R} # kept\npad:\nwheel: {left: axis 1 +, steer: axis 0 inverted}\n"
         "devices: {name: Lever, gear_1: button 0}\n"),
        "second_keys: &both {reset: N} # kept\nkeys: *both\npad:\n  steer: rightx\n"};
    static settings_t read;
    start(texts[(size_t)_i % COUNT_OF(texts)]);
    bindings_t *const devices[] = {&after.keys, &after.second_keys, &after.pad, &after.wheel,
                                   settings_add_device(&after, "Pedals: #2", &after.wheel)};
    for (uint32_t step = 0; step < 40; step++) {
        const uint32_t random = random_stream((uint32_t)_i, step);
        const device_kind_t kind = (device_kind_t)(random % COUNT_OF(devices));
        const int32_t action = (int32_t)(random / 8 % (ACTION_RESET + 1));
        const control_t control = random_control(kind, random / 128);
        const size_t slot = random / 4096 % MAX_CONTROLS;
        if (random / 65536 % 5 == 0)
            bindings_remove(devices[kind], action, slot);
        else
            bindings_give(devices[kind], action, slot, &control);
        const fault_t fault = save();
        ck_assert_str_eq(fault.text, "");
        load(&read, path);
        ck_assert_msg(settings_agree(&read, &after), "step %u, in %s", step, path);
    }
    bytes_t text = {0};
    ck_assert(input_load(&text, path, 1, &(fault_t){0}));
    assert_contains((const char *)text.data, "# kept");
    bytes_free(&text);
    finish();
}
END_TEST

void settings_writer_tests(TCase *tests)
{
    tcase_add_test(tests, only_what_was_changed_is_changed);
    tcase_add_test(tests, a_missing_file_is_made_with_only_the_changes);
    tcase_add_test(tests, what_a_person_writes_meanwhile_is_kept);
    tcase_add_loop_test(tests, a_file_that_no_longer_reads_is_left_alone, 0, COUNT_OF(spoilt));
    tcase_add_test(tests, a_link_stays_a_link_and_its_file_stays_private);
    tcase_add_test(tests, names_stay_as_they_were_typed);
    tcase_add_test(tests, every_key_has_a_name_that_finds_it);
    tcase_add_loop_test(tests, any_changes_read_back_as_they_were_made, 0, 40);
}
