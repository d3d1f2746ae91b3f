#include "cli/options/clip_options.h"

#include "cli/output/message.h"

#include <string.h>

const option_t float_bits_options[] = {
    {"float", 0, "GLOB", "these columns of a log hold the bits of floats, in hex"},
    {"double", 0, "GLOB", "the same for doubles"},
    {0},
};

const option_t clip_options[] = {
    {"from", 0, "TIME", "start here: 12.5, 1:02.5 or t750"},
    {"to", 0, "TIME", "stop just before this"},
    {"lap", 0, "N", "only this lap or stage of the race, from 1"},
    {"tick", 0, "N", "only this tick"},
    {"follow", 0, "CAR", "the car to follow, from 0; by default the replay's own"},
    {0},
};

clip_range_t clip_range_from_options(const arguments_t *arguments, bool may_be_of_log)
{
    int64_t (*const time_of)(const arguments_t *, const char *, int64_t) =
        may_be_of_log ? option_log_time : option_time;
    option_excludes(arguments, "tick", (const char *[]){"from", "to", "lap", NULL});
    option_excludes(arguments, "lap", (const char *[]){"from", "to", NULL});
    option_excludes(arguments, "tick", (const char *[]){"step", NULL});
    option_limit_repeats(arguments, "lap", 1, NULL);
    option_limit_repeats(arguments, "follow", 1, NULL);
    const int64_t tick = may_be_of_log ? log_tick_from_options(arguments)
                                       : option_number(arguments, "tick", 0, MAX_TICKS, 0);
    clip_range_t range = {
        .from = time_of(arguments, "from", tick),
        .to = time_of(arguments, "to", CLIP_NO_END),
        .has_from = option_given(arguments, "from") || option_given(arguments, "tick"),
        .has_to = option_given(arguments, "to") || option_given(arguments, "tick"),
        .lap = (int32_t)option_number(arguments, "lap", 1, MAX_TICKS, 0),
        .car = (int32_t)option_number(arguments, "follow", 0, MAX_CARS - 1, OWN_CAR),
        .step = (int32_t)option_number(arguments, "step", 1, MAX_TICKS, 1),
        .is_one_tick = option_given(arguments, "tick"),
        .bound_in_seconds = bound_in_seconds_from_options(arguments),
    };
    if (range.is_one_tick)
        range.to = range.from + 1;
    if (range.has_to && (range.has_from || !may_be_of_log) && range.to <= range.from)
        usage_error("--to must come after --from");
    return range;
}

int64_t log_tick_from_options(const arguments_t *arguments)
{
    return option_number(arguments, "tick", 1 - MAX_FOREIGN_TICK, MAX_FOREIGN_TICK - 1, 0);
}

size_t float_rules_from_options(float_rule_t rules[MAX_GIVEN_OPTIONS], const arguments_t *arguments)
{
    size_t count = 0;
    for (const given_t *given = arguments->given; given < arguments->given + arguments->given_count;
         given++) {
        const bool is_float = strcmp(given->name, "float") == 0;
        if (is_float || strcmp(given->name, "double") == 0)
            rules[count++] =
                (float_rule_t){given->value, .type = is_float ? COLUMN_FLOAT : COLUMN_DOUBLE};
    }
    return count;
}

const char *bound_in_seconds_from_options(const arguments_t *arguments)
{
    static const char *const names[] = {"from", "to"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *time = option_text(arguments, names[i]);
        if (time != NULL && *time != 't')
            return names[i];
    }
    return NULL;
}
