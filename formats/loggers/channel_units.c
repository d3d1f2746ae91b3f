#include "formats/loggers/channel_units.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define IN_PERCENT "% pct percent"
#define IN_DEGREES "deg degs degree degrees \u00B0 \u00BA"
#define IN_RADIANS "rad radian radians"
#define UNBOUNDED 0

typedef struct {
    measure_t measure;
    double scale;
    const char *spellings; /* in lower case, and with no spaces or dots of their own */
} unit_spellings_t;

static const unit_spellings_t units[] = {
    {MEASURE_TIME, 1, "s sec secs second seconds unixtime"},
    {MEASURE_TIME, 1e-3, "ms msec millis milliseconds"},
    {MEASURE_TIME, 1e-6, "us \u00B5s \u03BCs usec micros microseconds"},
    {MEASURE_TIME, 1e-9, "ns nanos nanoseconds"},
    {MEASURE_TIME, 60, "min minutes"},
    {MEASURE_LENGTH, 1, "m meter meters metre metres"},
    {MEASURE_LENGTH, 1e-3, "mm"},
    {MEASURE_LENGTH, 1e-2, "cm"},
    {MEASURE_LENGTH, 1e3, "km"},
    {MEASURE_LENGTH, 0.3048, "ft feet"},
    {MEASURE_LENGTH, 1609.344, "mi mile miles"},
    {MEASURE_ARC, 1, IN_DEGREES " dd"},
    {MEASURE_ARC, 180 / M_PI, IN_RADIANS},
    {MEASURE_SPEED, 1, "m/s mps m/sec ms-1 meters/second"},
    {MEASURE_SPEED, 1 / 3.6, "km/h kmh kph km/hr kmph"},
    {MEASURE_SPEED, 0.44704, "mph mi/h mile/h miles/h"},
    {MEASURE_SPEED, 1852 / 3600.0, "knots knot kn kt kts"},
    {MEASURE_SPEED, 0.3048, "ft/s"},
    {MEASURE_ACCELERATION, 1, "m/s2 m/s^2 m/s\u00B2 m/s/s mps2"},
    {MEASURE_ACCELERATION, 9.80665, "g gs"},
    {MEASURE_ACCELERATION, 0.3048, "ft/s2 ft/s^2 ft/s/s"},
    {MEASURE_REVS, 1, "rpm 1/min r/min rev/min revs/min u/min"},
    {MEASURE_REVS, 30 / M_PI, "rad/s radps"},
    {MEASURE_REVS, 60, "hz rps"},
    {MEASURE_PEDAL, 0.01, IN_PERCENT},
    {MEASURE_PEDAL, 1, "ratio fraction"},
    {MEASURE_PEDAL, UNBOUNDED, "bar mbar psi pa kpa mpa n kg kgf lbf mm cm in v mv " IN_DEGREES},
    {MEASURE_STEERING, 0.01, IN_PERCENT},
    {MEASURE_STEERING, 1, "ratio fraction"},
    {MEASURE_STEERING, UNBOUNDED, "mm " IN_DEGREES " " IN_RADIANS},
};

static bool is_among(const char *word, const char *words)
{
    const size_t length = strlen(word);
    for (const char *at = strstr(words, word); at != NULL; at = strstr(at + 1, word)) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    }
    return false;
}

bool channel_unit_read(measure_t measure, const char *unit, role_source_t *source)
{
    char folded[MAX_UNIT_BYTES + 1];
    size_t length = 0;
    for (; *unit != '\0' && length < MAX_UNIT_BYTES; unit++) {
        if (strchr(" .()[]", *unit) == NULL)
            folded[length++] = (char)tolower((unsigned char)*unit);
    }
    folded[length] = '\0';
    *source = (role_source_t){.channel = source->channel, .scale = 1};
    if (measure == MEASURE_COUNT)
        return true;
    if (length == 0 || is_among(folded, "- # none null")) {
        source->is_unbounded = source->is_unitless =
            measure == MEASURE_PEDAL || measure == MEASURE_STEERING;
        return measure != MEASURE_SPEED && measure != MEASURE_ACCELERATION;
    }
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (units[i].measure == measure && is_among(folded, units[i].spellings)) {
            source->is_unbounded = units[i].scale == UNBOUNDED;
            source->scale = source->is_unbounded ? 1 : units[i].scale;
            return true;
        }
    }
    return false;
}

const char *channel_unit_examples(measure_t measure)
{
    static const char *const examples[] = {
        [MEASURE_COUNT] = "",
        [MEASURE_TIME] = "s, ms, us, ns, min",
        [MEASURE_LENGTH] = "m, km, cm, mm, ft, mi",
        [MEASURE_ARC] = "deg, rad",
        [MEASURE_SPEED] = "km/h, mph, m/s, knots, ft/s",
        [MEASURE_ACCELERATION] = "g, m/s2, ft/s2",
        [MEASURE_REVS] = "rpm, rad/s, Hz",
        [MEASURE_PEDAL] = "%, ratio, bar, psi, kPa, N, mm, deg, V",
        [MEASURE_STEERING] = "%, ratio, deg, rad, mm",
    };
    return examples[measure];
}

static bool seems_a_unit(const char *text)
{
    enum { SHORT_BYTES = 5 };
    bool is_known = strlen(text) <= SHORT_BYTES || strchr(text, '/') != NULL;
    for (measure_t measure = MEASURE_TIME; !is_known && measure <= MEASURE_STEERING; measure++)
        is_known = channel_unit_read(measure, text, &(role_source_t){0});
    return is_known;
}

log_channel_t channel_heading_split(const char *heading)
{
    log_channel_t split = {0};
    const char *source = strstr(heading, " *");
    const char *end = source != NULL ? source : heading + strlen(heading);
    if (end > heading && (end[-1] == ')' || end[-1] == ']')) {
        const char *open = end - 1;
        while (open > heading && *open != (end[-1] == ')' ? '(' : '['))
            open--;
        const char *name_end = open;
        while (name_end > heading && name_end[-1] == ' ')
            name_end--;
        snprintf(split.unit, sizeof split.unit, "%.*s", (int)(end - open - 2), open + 1);
        if (name_end > heading && end - open - 2 <= MAX_UNIT_BYTES && seems_a_unit(split.unit)) {
            snprintf(split.name, sizeof split.name, "%.*s%s", (int)(name_end - heading), heading,
                     end);
            return split;
        }
    }
    *split.unit = '\0';
    snprintf(split.name, sizeof split.name, "%s", heading);
    return split;
}
