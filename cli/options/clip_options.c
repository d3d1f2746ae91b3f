#include "cli/options/clip_options.h"

#include "cli/output/message.h"

const option_t clip_options[] = {
    {"from", 0, "TIME", "start here: 12.5, 1:02.5 or t750"},
    {"to", 0, "TIME", "stop just before this"},
    {"lap", 0, "N", "only this lap or stage of the race, from 1"},
    {"tick", 0, "N", "only this tick"},
    {"follow", 0, "CAR", "the car to follow, from 0; by default the replay's own"},
    {0},
};

clip_range_t clip_range_from_options(const arguments_t *arguments)
{
    option_excludes(arguments, "tick", (const char *[]){"from", "to", "lap", NULL});
    option_excludes(arguments, "lap", (const char *[]){"from", "to", NULL});
    option_excludes(arguments, "tick", (const char *[]){"step", NULL});
    option_limit_repeats(arguments, "lap", 1, NULL);
    option_limit_repeats(arguments, "follow", 1, NULL);
    clip_range_t range = {
        .from = option_time(arguments, "from", option_number(arguments, "tick", 0, MAX_TICKS, 0)),
        .to = option_time(arguments, "to", CLIP_NO_END),
        .lap = (int32_t)option_number(arguments, "lap", 1, MAX_TICKS, 0),
        .car = (int32_t)option_number(arguments, "follow", 0, MAX_CARS - 1, OWN_CAR),
        .step = (int32_t)option_number(arguments, "step", 1, MAX_TICKS, 1),
        .is_one_tick = option_given(arguments, "tick"),
        .bound_in_seconds = bound_in_seconds_from_options(arguments),
    };
    if (range.is_one_tick)
        range.to = range.from + 1;
    if (range.to <= range.from)
        usage_error("--to must come after --from");
    return range;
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
