#include "formats/io/json.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"
#include "formats/telemetry/bot_protocol.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define PLACE "standard input: line %" PRId64 ": "

enum { STEER, THROTTLE, BRAKE, SHIFT, RESET, VALUES, MAX_LINE_BYTES = 1024 };

static const char *const names[VALUES + 1] = {"steer", "throttle", "brake", "shift", "reset", NULL};
static const int ranges[VALUES][2] = {
    {-STEER_MAX, STEER_MAX}, {0, PEDAL_MAX}, {0, PEDAL_MAX}, {-1, 1}, {0, 1}};

static bool read_object(double values[VALUES], const char *text, int64_t line, fault_t *fault)
{
    json_error_t error;
    json_t *object = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    bool ok = object != NULL || FAIL(fault, PLACE "%s", line, error.text);
    for (void *member = json_object_iter(object); ok && member != NULL;
         member = json_object_iter_next(object, member)) {
        const char *key = json_object_iter_key(member);
        const json_t *value = json_object_iter_value(member);
        const int index = text_find_name(names, key);
        if (index < 0)
            ok = FAIL(fault, PLACE "unknown key '%s'; the keys are %s", line, key,
                      text_list(names).text);
        else if (!json_is_number(value) && (index != RESET || !json_is_boolean(value)))
            ok = FAIL(fault, PLACE "%s is not a number", line, key);
        else
            values[index] = json_is_true(value) ? 1 : json_number_value(value);
    }
    json_decref(object);
    return ok;
}

static bool read_list(double values[VALUES], char *text, int64_t line, fault_t *fault)
{
    const bool has_commas = strchr(text, ',') != NULL;
    size_t count = 0;
    for (bool is_last = false; !is_last;) {
        const char *word = text;
        text += strcspn(text, has_commas ? "," : " \t");
        is_last = *text == '\0';
        *text++ = '\0';
        if (*word == '\0' && !has_commas)
            continue;
        if (count == VALUES)
            return FAIL(fault, PLACE "more numbers than %s", line, text_list(names).text);
        const char *problem = text_to_number(word, POINT_IS_DECIMAL, &values[count]);
        if (problem != NULL)
            return FAIL(fault, PLACE "%s '%s' %s", line, names[count], word, problem);
        count++;
    }
    return count > BRAKE || FAIL(fault, PLACE "steer, throttle and brake are all needed", line);
}

bool bot_read_input(input_t *input, FILE *file, int64_t *line, fault_t *fault)
{
    char text[MAX_LINE_BYTES + 2];
    char *start = NULL;
    do {
        text[MAX_LINE_BYTES] = '\0';
        if (fgets(text, sizeof text, file) == NULL || ferror(file))
            return false;
        ++*line;
        if (text[MAX_LINE_BYTES] != '\0' && text[MAX_LINE_BYTES] != '\n')
            return FAIL(fault, PLACE "longer than the limit of %d bytes", *line, MAX_LINE_BYTES);
        text[strcspn(text, "\r\n")] = '\0';
        start = text + strspn(text, " \t");
    } while (*start == '\0');

    double values[VALUES] = {0};
    if (!(*start == '{' ? read_object(values, start, *line, fault)
                        : read_list(values, start, *line, fault)))
        return false;
    for (size_t i = 0; i < VALUES; i++) {
        if (values[i] != floor(values[i]) || values[i] < ranges[i][0] || values[i] > ranges[i][1])
            return FAIL(fault, PLACE "%s is %g, but must be a whole number from %d to %d", *line,
                        names[i], values[i], ranges[i][0], ranges[i][1]);
    }
    *input =
        (input_t){(number_t)values[STEER], (number_t)values[THROTTLE], (number_t)values[BRAKE],
                  (values[SHIFT] > 0) * BUTTON_SHIFT_UP + (values[SHIFT] < 0) * BUTTON_SHIFT_DOWN +
                      (values[RESET] != 0) * BUTTON_RESET};
    return true;
}
