#include "formats/settings/bindings.h"

#include "formats/io/number.h"
#include "formats/settings/rebinding.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define ACTION_NAME(constant, name) #name,
const char *const action_names[ACTION_COUNT] = {ACTIONS(ACTION_NAME)};

typedef struct {
    bindings_t *bindings;
    device_kind_t kind;
    control_finder_t *find;
    bindings_t given_here; /* what this mapping gives */
    actions_t named;
} bindings_reader_t;

static bool read_control(control_t *control, const bindings_reader_t *reader, value_t value)
{
    static const char *const examples[] = {
        [DEVICE_KEYS] = "a key such as A, Left, Space, Left Shift or Keypad 4",
        [DEVICE_SECOND_KEYS] = "a key such as I, Left, Right Shift or Keypad 4",
        [DEVICE_PAD] =
            "one of a pad's controls, such as a, start, dpup, leftx, lefty - or righttrigger",
        [DEVICE_WHEEL] =
            "like button 4, hat up, axis 2, axis 2 inverted, axis 1 + or axis 2 from 90% to -80%",
        [DEVICE_NAMED] =
            "like button 4, hat up, axis 2, axis 2 inverted, axis 1 + or a pad's leftx"};
    const char *text = "";
    return value_text(value, MAX_CONTROL_BYTES, &text) &&
           (control_parse(control, text, reader->kind, reader->find) ||
            REFUSE(value, "%s is '%s', but must be %s", value.key, text, examples[reader->kind]));
}

static bool bind_control(bindings_reader_t *reader, int32_t action, const control_t *control,
                         value_t value)
{
    const int32_t use = bindings_find_conflict(&reader->given_here, action, control);
    if (use != NO_ACTION)
        return REFUSE(
            value, "this control of %s is also given to %s%s", value.key, action_names[use],
            control_is_axis(control) ? "; to share an axis, write + after one and - after the other"
                                     : "");
    return bindings_append(&reader->given_here, action, control) ||
           REFUSE(value, "%s has more controls than the limit of %d", action_names[action],
                  MAX_CONTROLS);
}

static bool read_action(bindings_reader_t *reader, int32_t action, value_t list)
{
    reader->named |= list.node != NULL ? action_bit((action_t)action) : 0;
    for (size_t i = 0; i < value_count(list); i++) {
        const value_t item = value_item(list, i);
        control_t control;
        if (!read_control(&control, reader, item))
            return false;
        if (control.kind == CONTROL_PAD_AXIS && control.rest != 0)
            return REFUSE(item, "a stick rests in the middle, so %s needs + or - after it",
                          list.key);
        if (!bind_control(reader, action, &control, item))
            return false;
    }
    return true;
}

/* `steer` is short for a half of the axis on each of left and right. */
static bool read_steering(bindings_reader_t *reader, value_t value)
{
    control_t axis;
    if (value.node == NULL || value_count(value) == 0)
        return true;
    if (!read_control(&axis, reader, value))
        return false;
    if (!control_is_axis(&axis) || axis.rest * axis.full >= 0)
        return REFUSE(value, "steer needs a whole axis; for anything else, give left and right");
    return bind_control(reader, ACTION_LEFT, &(control_t){axis.kind, axis.index, 0, axis.rest},
                        value) &&
           bind_control(reader, ACTION_RIGHT, &(control_t){axis.kind, axis.index, 0, axis.full},
                        value);
}

/* Help works on every screen, so its key is taken by any action at all. */
static bool is_taken(const bindings_t *given, int32_t action, const control_t *control)
{
    bool is_used = bindings_find_conflict(given, action, control) != NO_ACTION;
    for (int32_t other = RACING_ACTIONS; action == ACTION_HELP && other < ACTION_COUNT; other++)
        is_used |= bindings_use(given, other, control);
    return is_used;
}

/* Keeps each old control that has been neither replaced nor given to something else. */
static void merge(bindings_reader_t *reader, bool has_steering)
{
    const bindings_t given = reader->given_here;
    for (int32_t action = 0; action < ACTION_COUNT; action++) {
        for (size_t i = 0; i < MAX_CONTROLS; i++) {
            const control_t *old = &reader->bindings->controls[action][i];
            const bool is_replaced = action <= ACTION_RIGHT && control_is_axis(old)
                                         ? has_steering
                                         : actions_have(reader->named, (action_t)action);
            if (old->kind != CONTROL_NONE && !is_replaced && !is_taken(&given, action, old))
                bindings_append(&reader->given_here, action, old);
        }
    }
    memcpy(reader->bindings->controls, reader->given_here.controls, sizeof given.controls);
}

/* 0.1 is more likely meant as a tenth than as a thousandth, so it needs a % sign. */
static bool read_percent(value_t value, int low, int high, ratio_t *share)
{
    const char *text = NULL;
    if (!value_text(value, MAX_CONTROL_BYTES, &text) || text == NULL)
        return value.node == NULL;
    char digits[MAX_CONTROL_BYTES + 1];
    const size_t length = strlen(text);
    const bool has_sign = text[length - 1] == '%';
    double number = 0;
    snprintf(digits, sizeof digits, "%.*s", (int)(length - has_sign), text);
    if (text_to_number(digits, POINT_IS_DECIMAL, &number) != NULL || number < low || number > high)
        return REFUSE(value, "%s is %s, but must be from %d to %d percent", value.key, text, low,
                      high);
    if (number != 0 && fabs(number) < 1 && !has_sign)
        return REFUSE(value, "%s is a percentage; write %g or %s%%", value.key, 100 * number, text);
    *share = (ratio_t)lround(number * ONE / 100);
    return true;
}

static bool read_response_settings(bindings_t *bindings, value_t mapping)
{
    return read_percent(value_at(mapping, "dead_zone"), 0, 50, &bindings->dead_zone) &&
           read_percent(value_at(mapping, "pedal_dead_zone"), 0, 50, &bindings->pedal_dead_zone) &&
           read_percent(value_at(mapping, "steering_range"), 5, 100, &bindings->steering_range) &&
           read_percent(value_at(mapping, "rumble"), 0, 100, &bindings->rumble) &&
           read_percent(value_at(mapping, "force"), -100, 100, &bindings->force) &&
           (bindings->dead_zone < bindings->steering_range ||
            REFUSE(mapping, "steering_range must be more than dead_zone"));
}

bool bindings_read(bindings_t *bindings, value_t mapping, device_kind_t kind,
                   control_finder_t *find)
{
    static const char *const device_keys[] = {"steer",          "dead_zone", "pedal_dead_zone",
                                              "steering_range", "rumble",    "force",
                                              "name",           "player"};
    enum { NAMED_ONLY_KEYS = 2 };
    const char *keys[ACTION_COUNT + COUNT_OF(device_keys) + 1] = {ACTIONS(ACTION_NAME)};
    const size_t key_count = COUNT_OF(device_keys) - (kind != DEVICE_NAMED ? NAMED_ONLY_KEYS : 0);
    for (size_t i = 0; kind >= DEVICE_PAD && i < key_count; i++)
        keys[ACTION_COUNT + i] = device_keys[i];
    if (kind == DEVICE_SECOND_KEYS)
        keys[DRIVING_ACTIONS] = NULL;
    if (value_count(mapping) == 0)
        return true;
    bindings_reader_t reader = {bindings, kind, .find = find};
    bool ok = value_has_only(mapping, keys) && read_steering(&reader, value_at(mapping, "steer"));
    for (int32_t action = 0; ok && action < ACTION_COUNT; action++)
        ok = read_action(&reader, action, value_at(mapping, action_names[action]));
    if (ok)
        merge(&reader, value_at(mapping, "steer").node != NULL);
    return ok && (kind < DEVICE_PAD || read_response_settings(bindings, mapping));
}
