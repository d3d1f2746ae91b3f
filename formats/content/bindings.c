#include "formats/content/bindings.h"

#include "formats/io/number.h"
#include "formats/io/text.h"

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
    bindings_t fresh; /* what this mapping gives */
    actions_t named;
} binder_t;

/* "axis 2 inverted" is a word, a number and a qualifier. */
typedef struct {
    char word[MAX_CONTROL_BYTES + 1];
    long number; /* -1 if there is none */
    const char *qualifier;
} phrasing_t;

static phrasing_t split(const char *text)
{
    phrasing_t phrasing = {.number = -1};
    for (size_t i = 0; isalpha((unsigned char)*text); i++)
        phrasing.word[i] = *text++;
    char *rest = (char *)text + strspn(text, " ");
    if (isdigit((unsigned char)*rest))
        phrasing.number = strtol(rest, &rest, 10);
    phrasing.qualifier = rest + strspn(rest, " ");
    return phrasing;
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

static bool parse_control(control_t *control, const binder_t *binder, const char *text)
{
    /* In the order of a hat's bits. */
    static const char *const directions[] = {"up", "right", "down", "left", NULL};
    const phrasing_t phrasing = split(text);
    const int direction = text_find_name(directions, phrasing.qualifier);
    const bool has_number = phrasing.number >= 0 && phrasing.number <= MAX_CONTROL_INDEX;
    if (binder->kind < DEVICE_PAD) {
        *control = (control_t){CONTROL_KEY, .index = binder->find(CONTROL_KEY, text)};
        return control->index >= 0;
    }
    *control = (control_t){CONTROL_BUTTON, .index = has_number ? (int32_t)phrasing.number : 0};
    if (strcasecmp(phrasing.word, "button") == 0)
        return has_number && *phrasing.qualifier == '\0';
    if (strcasecmp(phrasing.word, "hat") == 0 && direction >= 0) {
        *control = (control_t){CONTROL_HAT, control->index, .full = 1 << direction};
        return has_number || phrasing.number < 0;
    }
    control->kind = CONTROL_AXIS;
    if (strcasecmp(phrasing.word, "axis") == 0)
        return has_number && choose_travel(control, phrasing.qualifier, false);
    if (binder->kind == DEVICE_WHEEL)
        return false;
    *control = (control_t){CONTROL_PAD_BUTTON, .index = binder->find(CONTROL_PAD_BUTTON, text)};
    if (control->index >= 0)
        return true;
    *control =
        (control_t){CONTROL_PAD_AXIS, .index = binder->find(CONTROL_PAD_AXIS, phrasing.word)};
    return control->index >= 0 && phrasing.number < 0 &&
           choose_travel(control, phrasing.qualifier, strcasestr(phrasing.word, "trigger") != NULL);
}

static bool read_control(control_t *control, const binder_t *binder, value_t value)
{
    static const char *const forms[] = {
        [DEVICE_KEYS] = "a key such as A, Left, Space, Left Shift or Keypad 4",
        [DEVICE_SECOND_KEYS] = "a key such as I, Left, Right Shift or Keypad 4",
        [DEVICE_PAD] =
            "one of a pad's controls, such as a, start, dpup, leftx, lefty - or righttrigger",
        [DEVICE_WHEEL] = "like button 4, hat up, axis 2, axis 2 inverted, axis 1 + or axis 1 -",
        [DEVICE_NAMED] =
            "like button 4, hat up, axis 2, axis 2 inverted, axis 1 + or a pad's leftx"};
    const char *text = "";
    return value_text(value, MAX_CONTROL_BYTES, &text) &&
           (parse_control(control, binder, text) ||
            REFUSE(value, "%s is '%s', but must be %s", value.key, text, forms[binder->kind]));
}

static bool is_axis(const control_t *control)
{
    return control->kind >= CONTROL_AXIS;
}

/* The two halves of an axis are apart. */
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

static bool give(binder_t *binder, int32_t action, const control_t *control, value_t value)
{
    const int32_t use = find_use(&binder->fresh, control, action);
    if (use >= 0)
        return REFUSE(
            value, "this control of %s is also given to %s%s", value.key, action_names[use],
            is_axis(control) ? "; to share an axis, write + after one and - after the other" : "");
    return append(&binder->fresh, action, control) ||
           REFUSE(value, "%s has more controls than the limit of %d", action_names[action],
                  MAX_CONTROLS);
}

static bool read_action(binder_t *binder, int32_t action, value_t list)
{
    binder->named |= list.node != NULL ? action_bit((action_t)action) : 0;
    for (size_t i = 0; i < value_count(list); i++) {
        const value_t item = value_item(list, i);
        control_t control;
        if (!read_control(&control, binder, item))
            return false;
        if (control.kind == CONTROL_PAD_AXIS && control.rest != 0)
            return REFUSE(item, "a stick rests in the middle, so %s needs + or - after it",
                          list.key);
        if (!give(binder, action, &control, item))
            return false;
    }
    return true;
}

/* It is short for a half of the axis on each of left and right. */
static bool read_steering(binder_t *binder, value_t value)
{
    control_t axis;
    if (value.node == NULL || value_count(value) == 0)
        return true;
    if (!read_control(&axis, binder, value))
        return false;
    if (!is_axis(&axis) || axis.rest == 0)
        return REFUSE(value, "steer needs a whole axis; for anything else, give left and right");
    return give(binder, ACTION_LEFT, &(control_t){axis.kind, axis.index, 0, axis.rest}, value) &&
           give(binder, ACTION_RIGHT, &(control_t){axis.kind, axis.index, 0, axis.full}, value);
}

/* Keeps each old control that has been neither replaced nor given to something else. */
static void merge(binder_t *binder, bool has_steering)
{
    const bindings_t given = binder->fresh;
    for (int32_t action = 0; action < ACTION_COUNT; action++) {
        for (size_t i = 0; i < MAX_CONTROLS; i++) {
            const control_t *old = &binder->bindings->controls[action][i];
            const bool is_replaced = action <= ACTION_RIGHT && is_axis(old)
                                         ? has_steering
                                         : actions_have(binder->named, (action_t)action);
            if (!is_replaced && find_use(&given, old, action) < 0)
                append(&binder->fresh, action, old);
        }
    }
    memcpy(binder->bindings->controls, binder->fresh.controls, sizeof given.controls);
}

/* 0.1 is more likely meant as a tenth than as a thousandth, so it needs its sign. */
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

static bool read_feel(bindings_t *bindings, value_t mapping)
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
    binder_t binder = {bindings, kind, .find = find};
    bool ok = value_has_only(mapping, keys) && read_steering(&binder, value_at(mapping, "steer"));
    for (int32_t action = 0; ok && action < ACTION_COUNT; action++)
        ok = read_action(&binder, action, value_at(mapping, action_names[action]));
    if (ok)
        merge(&binder, value_at(mapping, "steer").node != NULL);
    return ok && (kind < DEVICE_PAD || read_feel(bindings, mapping));
}
