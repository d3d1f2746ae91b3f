#include "formats/settings/control_text.h"

#include "formats/io/user_text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_CONTROL_INDEX = 255 };
enum { TRAVEL_WHOLE, TRAVEL_INVERTED, TRAVEL_UP, TRAVEL_DOWN, TRAVEL_COUNT };

static const char *const travel_names[TRAVEL_COUNT + 1] = {"", "inverted", "+", "-", NULL};
static const int32_t travel_ends[TRAVEL_COUNT][2] = {
    {AXIS_LOW, AXIS_HIGH}, {AXIS_HIGH, AXIS_LOW}, {0, AXIS_HIGH}, {0, AXIS_LOW}};

/* In the order of a hat's bits. */
static const char *const directions[] = {"up", "right", "down", "left", NULL};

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

int32_t axis_reading_of(int32_t percent)
{
    return percent * (percent < 0 ? -AXIS_LOW : AXIS_HIGH) / 100;
}

int32_t axis_percent_of(int32_t reading)
{
    return (int32_t)lround(reading * 100.0 / AXIS_HIGH);
}

/* Reads such as "from -80%", and moves past it. */
static bool parse_end(const char **text, const char *word, int32_t *reading)
{
    if (strncasecmp(*text, word, strlen(word)) != 0)
        return false;
    const char *digits = *text + strlen(word);
    char *rest = NULL;
    const long percent = strtol(digits, &rest, 10);
    const char *sign = rest + strspn(rest, " ");
    if (rest == digits || *sign != '%' || percent < -100 || percent > 100)
        return false;
    *text = sign + 1 + strspn(sign + 1, " ");
    *reading = axis_reading_of((int32_t)percent);
    return true;
}

static bool choose_travel(control_t *control, const char *qualifier, bool is_trigger)
{
    const int choice =
        is_trigger && *qualifier == '\0' ? TRAVEL_UP : text_find_name(travel_names, qualifier);
    if (choice < 0)
        return parse_end(&qualifier, "from", &control->rest) &&
               parse_end(&qualifier, "to", &control->full) && *qualifier == '\0' &&
               abs(axis_percent_of(control->full - control->rest)) >= LEAST_TRAVEL_PERCENT;
    control->rest = travel_ends[choice][0];
    control->full = travel_ends[choice][1];
    return true;
}

static bool names_trigger(const char *word)
{
    const size_t length = strlen("trigger");
    return strlen(word) >= length && strcasecmp(word + strlen(word) - length, "trigger") == 0;
}

bool control_parse(control_t *control, const char *text, device_kind_t kind, control_finder_t *find)
{
    const control_name_t parsed = split(text);
    const int direction = text_find_name(directions, parsed.qualifier);
    const bool has_number = parsed.number >= 0 && parsed.number <= MAX_CONTROL_INDEX;
    if (kind < DEVICE_PAD) {
        *control = (control_t){CONTROL_KEY, .index = find(CONTROL_KEY, text)};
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
    if (kind == DEVICE_WHEEL)
        return false;
    *control = (control_t){CONTROL_PAD_BUTTON, .index = find(CONTROL_PAD_BUTTON, text)};
    if (control->index >= 0)
        return true;
    *control = (control_t){CONTROL_PAD_AXIS, .index = find(CONTROL_PAD_AXIS, parsed.word)};
    return control->index >= 0 && parsed.number < 0 &&
           choose_travel(control, parsed.qualifier, names_trigger(parsed.word));
}

static void add_travel(control_text_t *name, const control_t *axis)
{
    const size_t length = strlen(name->text);
    const int unspoken = names_trigger(name->text) ? TRAVEL_UP : TRAVEL_WHOLE;
    int travel = 0;
    while (travel < TRAVEL_COUNT &&
           (travel_ends[travel][0] != axis->rest || travel_ends[travel][1] != axis->full))
        travel++;
    if (travel == TRAVEL_COUNT)
        snprintf(name->text + length, sizeof name->text - length, " from %d%% to %d%%",
                 (int)axis_percent_of(axis->rest), (int)axis_percent_of(axis->full));
    else if (travel != unspoken)
        snprintf(name->text + length, sizeof name->text - length, " %s", travel_names[travel]);
}

control_text_t control_format(const control_t *control, control_namer_t *name)
{
    control_text_t result = {""};
    size_t direction = 0;
    while (directions[direction + 1] != NULL && control->full != 1 << direction)
        direction++;
    if (control->kind == CONTROL_BUTTON || control->kind == CONTROL_AXIS)
        snprintf(result.text, sizeof result.text, "%s %d",
                 control->kind == CONTROL_AXIS ? "axis" : "button", (int)control->index);
    else if (control->kind == CONTROL_HAT && control->index == 0)
        snprintf(result.text, sizeof result.text, "hat %s", directions[direction]);
    else if (control->kind == CONTROL_HAT)
        snprintf(result.text, sizeof result.text, "hat %d %s", (int)control->index,
                 directions[direction]);
    else
        result = name(control->kind, control->index);
    if (control->kind >= CONTROL_AXIS)
        add_travel(&result, control);
    return result;
}
