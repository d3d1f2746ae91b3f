#include "formats/settings/bindings.h"

#include "formats/io/number.h"
#include "formats/io/user_text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ACTION_NAME(constant, name) #name,
static const char *const action_names[ACTION_COUNT] = {ACTIONS(ACTION_NAME)};

enum { MAX_CONTROL_BYTES = 40, MAX_CONTROL_INDEX = 255 };

typedef struct {
    bindings_t *bindings;
    device_kind_t kind;
    control_finder_t *find;
    bindings_t given_here; /* what this mapping gives */
    actions_t named;
} bindings_reader_t;

/* "axis 2 inverted" is a word, a number and a qualifier. */
typedef struct {
    char word[MAX_CONTROL_BYTES + 1];
    long number; /* -1 if there is none */
    const char *qualifier;
} control_name_t;

static control_name_t split(const char *text)
{
    control_name_t parsed = {.number = -1};
    for (size_t i = 0; isalpha((unsigned char)*text); i++)
        parsed.word[i] = *text++;
    char *rest = (char *)text + strspn(text, " ");
    if (isdigit((unsigned char)*rest))
        parsed.number = strtol(rest, &rest, 10);
    parsed.qualifier = rest + strspn(rest, " ");
    return parsed;
}

static bool choose_travel(control_t *control, const char *qualifier, bool is_trigger)
{
    static const char *const names[] = {"", "inverted", "+", "-", NULL};
    static const int32_t ends[][2] = {
        {AXIS_LOW, AXIS_HIGH}, {AXIS_HIGH, AXIS_LOW}, {0, AXIS_HIGH}, {0, AXIS_LOW}};
    const int choice = is_trigger && *qualifier == '\0' ? 2 : text_find_name(names, qualifier);
    if (choice >= 0) {
        control->rest = ends[choice][0];
        control->full = ends[choice][1];
    }
    return choice >= 0;
}

static bool names_trigger(const char *word)
{
    const size_t length = strlen("trigger");
    return strlen(word) >= length && strcasecmp(word + strlen(word) - length, "trigger") == 0;
}

static bool parse_control(control_t *control, const bindings_reader_t *reader, const char *text)
{
    /* In the order of a hat's bits. */
    static const char *const directions[] = {"up", "right", "down", "left", NULL};
    const control_name_t parsed = split(text);
    const int direction = text_find_name(directions, parsed.qualifier);
    const bool has_number = parsed.number >= 0 && parsed.number <= MAX_CONTROL_INDEX;
    if (reader->kind < DEVICE_PAD) {
        *control = (control_t){CONTROL_KEY, .index = reader->find(CONTROL_KEY, text)};
        return control->index >= 0;
    }
    *control = (control_t){CONTROL_BUTTON, .index = has_number ? (int32_t)parsed.number : 0};
    if (strcasecmp(parsed.word, "button") == 0)
        return has_number && *parsed.qualifier == '\0';
    if (strcasecmp(parsed.word, "hat") == 0 && direction >= 0) {
        *control = (control_t){CONTROL_HAT, control->index, .full = 1 << direction};
        return has_number || parsed.number < 0;
    }
    control->kind = CONTROL_AXIS;
    if (strcasecmp(parsed.word, "axis") == 0)
        return has_number && choose_travel(control, parsed.qualifier, false);
    if (reader->kind == DEVICE_WHEEL)
        return false;
    *control = (control_t){CONTROL_PAD_BUTTON, .index = reader->find(CONTROL_PAD_BUTTON, text)};
    if (control->index >= 0)
        return true;
    *control = (control_t){CONTROL_PAD_AXIS, .index = reader->find(CONTROL_PAD_AXIS, parsed.word)};
    return control->index >= 0 && parsed.number < 0 &&
           choose_travel(control, parsed.qualifier, names_trigger(parsed.word));
}

static bool read_control(control_t *control, const bindings_reader_t *reader, value_t value)
{
    static const char *const examples[] = {
        [DEVICE_KEYS] = "a key such as A, Left, Space, Left Shift or Keypad 4",
        [DEVICE_SECOND_KEYS] = "a key such as I, Left, Right Shift or Keypad 4",
        [DEVICE_PAD] =
            "one of a pad's controls, such as a, start, dpup, leftx, lefty - or righttrigger",
        [DEVICE_WHEEL] = "like button 4, hat up, axis 2, axis 2 inverted, axis 1 + or axis 1 -",
        [DEVICE_NAMED] =
            "like button 4, hat up, axis 2, axis 2 inverted, axis 1 + or a pad's leftx"};
    const char *text = "";
    return value_text(value, MAX_CONTROL_BYTES, &text) &&
           (parse_control(control, reader, text) ||
            REFUSE(value, "%s is '%s', but must be %s", value.key, text, examples[reader->kind]));
}

static bool is_axis(const control_t *control)
{
    return control->kind >= CONTROL_AXIS;
}

/* The two halves of an axis do not overlap. */
static bool overlap(const control_t *a, const control_t *b)
{
    return a->kind != CONTROL_NONE && a->kind == b->kind && a->index == b->index &&
           (a->full == b->full || a->rest != 0 || b->rest != 0);
}

/* The racing action, other than `except`, that has a control; or -1. */
static int32_t find_use(const bindings_t *bindings, const control_t *control, int32_t except)
{
    for (int32_t action = 0; action < RACING_ACTIONS && except < RACING_ACTIONS; action++) {
        for (size_t i = 0; i < MAX_CONTROLS && action != except; i++) {
            if (overlap(&bindings->controls[action][i], control))
                return action;
        }
    }
    return -1;
}

static bool append(bindings_t *bindings, int32_t action, const control_t *control)
{
    for (size_t i = 0; i < MAX_CONTROLS; i++) {
        if (bindings->controls[action][i].kind == CONTROL_NONE) {
            bindings->controls[action][i] = *control;
            return true;
        }
    }
    return false;
}

static bool bind_control(bindings_reader_t *reader, int32_t action, const control_t *control,
                         value_t value)
{
    const int32_t use = find_use(&reader->given_here, control, action);
    if (use >= 0)
        return REFUSE(
            value, "this control of %s is also given to %s%s", value.key, action_names[use],
            is_axis(control) ? "; to share an axis, write + after one and - after the other" : "");
    return append(&reader->given_here, action, control) ||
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
    if (!is_axis(&axis) || axis.rest == 0)
        return REFUSE(value, "steer needs a whole axis; for anything else, give left and right");
    return bind_control(reader, ACTION_LEFT, &(control_t){axis.kind, axis.index, 0, axis.rest},
                        value) &&
           bind_control(reader, ACTION_RIGHT, &(control_t){axis.kind, axis.index, 0, axis.full},
                        value);
}

/* Keeps each old control that has been neither replaced nor given to something else. */
static void merge(bindings_reader_t *reader, bool has_steering)
{
    const bindings_t given = reader->given_here;
    for (int32_t action = 0; action < ACTION_COUNT; action++) {
        for (size_t i = 0; i < MAX_CONTROLS; i++) {
            const control_t *old = &reader->bindings->controls[action][i];
            const bool is_replaced = action <= ACTION_RIGHT && is_axis(old)
                                         ? has_steering
                                         : actions_have(reader->named, (action_t)action);
            if (!is_replaced && find_use(&given, old, action) < 0)
                append(&reader->given_here, action, old);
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
