#include "cli/options/clip_options.h"

#include "cli/output/message.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"

#include <math.h>
#include <string.h>
#include <strings.h>

const option_t float_bits_options[] = {
    {"float", 0, "GLOB", "these columns of a log hold the bits of floats, in hex"},
    {"double", 0, "GLOB", "the same for doubles"},
    {0},
};

const option_t clip_options[] = {
    {"from", 0, "TIME", "start here: 12.5, 1:02.5, t750 or end-5"},
    {"to", 0, "TIME", "stop just before this"},
    {"lap", 0, "N|best", "only this lap or stage of the race, from 1; or the quickest"},
    {"tick", 0, "N", "only this tick; end is the last"},
    {"follow", 0, "CAR", "a car from 0, or ghost:N from 1; by default the replay's own car"},
    {0},
};

race_time_t race_time_from_option(const arguments_t *arguments, const char *name, int64_t fallback,
                                  bool may_be_of_log)
{
    const char *text = option_text(arguments, name);
    const bool is_tick = strcmp(name, "tick") == 0;
    race_time_t time = {fallback, false};
    if (text == NULL || race_time_from_end(&time, text, is_tick))
        return time;
    if (strncasecmp(text, "end", 3) == 0)
        usage_error("--%s is '%s', but a time from the end must be like end, end-5 or end-t30",
                    name, text);
    if (is_tick)
        time.ticks = may_be_of_log ? option_parse_number(name, text, 1 - MAX_FOREIGN_TICK,
                                                         MAX_FOREIGN_TICK - 1)
                                   : option_parse_number(name, text, 0, MAX_TICKS);
    else
        time.ticks = (may_be_of_log ? option_log_time : option_time)(arguments, name, fallback);
    return time;
}

subject_t subject_from_options(const arguments_t *arguments)
{
    const char *text = option_text(arguments, "follow");
    subject_t subject = {OWN_CAR, 0};
    option_limit_repeats(arguments, "follow", 1, NULL);
    if (text != NULL && !subject_from_text(&subject, text))
        usage_error("--follow is '%s', but must be a car from 0 to %d, or a ghost such as ghost:1",
                    text, MAX_CARS - 1);
    /* A lap of a log brings ghosts of its own. */
    const bool may_have_ghosts =
        option_given(arguments, "ghost") ||
        (option_given(arguments, "lap") && !option_given(arguments, "no-ghosts"));
    if (subject.ghost != 0 && !may_have_ghosts)
        usage_error("--follow is '%s', but no --ghost is given", text);
    const char *part = hud_text_find_part(option_text(arguments, "hud"),
                                          HUD_PART_GAP | HUD_PART_LABELS | HUD_PART_RANKING);
    if (part != NULL && !may_have_ghosts)
        usage_error("--hud has %s, but no --ghost is given", part);
    return subject;
}

int32_t lap_from_text(const char *text)
{
    double number = 0;
    if (text_names_match(text, "best"))
        return BEST_LAP;
    if (text_to_number(text, POINT_MAY_GROUP, &number) != NULL)
        usage_error("--lap is '%s', but must be a lap's number, or best", text);
    return (int32_t)option_parse_number("lap", text, 1, MAX_TICKS);
}

/* Of "12.5" or "end-5"; otherwise NaN. */
static double seconds_from_option(const arguments_t *arguments, const char *name)
{
    const char *text = option_text(arguments, name);
    if (text != NULL && strncasecmp(text, "end", 3) == 0)
        text += 3 + strspn(text + 3, " -");
    return text != NULL ? seconds_from_text(text) : NAN;
}

clip_range_t clip_range_from_options(const arguments_t *arguments, bool may_be_of_log)
{
    option_excludes(arguments, "tick", (const char *[]){"from", "to", "lap", NULL});
    option_excludes(arguments, "lap", (const char *[]){"from", "to", NULL});
    option_excludes(arguments, "tick", (const char *[]){"step", NULL});
    option_excludes(arguments, "shots", (const char *[]){"from", "to", "lap", "tick", NULL});
    option_limit_repeats(arguments, "lap", 1, NULL);
    const bool is_one_tick = option_given(arguments, "tick");
    const race_time_t from =
        race_time_from_option(arguments, is_one_tick ? "tick" : "from", 0, may_be_of_log);
    const race_time_t to = race_time_from_option(arguments, "to", CLIP_NO_END, may_be_of_log);
    /* Up to the very end leaves nothing out, not even the last state. */
    const bool has_to = option_given(arguments, "to") && !(to.is_before_end && to.ticks == 0);
    clip_range_t range = {
        .from = from.ticks,
        .to = has_to ? to.ticks : CLIP_NO_END,
        .has_from = option_given(arguments, "from") || is_one_tick,
        .has_to = has_to || is_one_tick,
        .is_from_before_end = from.is_before_end,
        .is_to_before_end = has_to && to.is_before_end,
        .lap = option_given(arguments, "lap") ? lap_from_text(option_text(arguments, "lap")) : 0,
        .car = subject_from_options(arguments).car,
        .step = (int32_t)option_number(arguments, "step", 1, MAX_TICKS, 1),
        .is_one_tick = is_one_tick,
        .bound_in_seconds = bound_in_seconds_from_options(arguments),
        .from_s = seconds_from_option(arguments, "from"),
        .to_s = has_to ? seconds_from_option(arguments, "to") : NAN,
    };
    if (is_one_tick)
        range.to = range.from + 1;
    /* A log may have rows between two times that are nearest to one tick. */
    const bool is_within_tick =
        may_be_of_log && !from.is_before_end && !to.is_before_end && range.from_s < range.to_s;
    if (has_to && (range.has_from || !may_be_of_log) && !is_within_tick &&
        !race_times_may_be_in_order(from, to))
        usage_error("--to must come after --from");
    return range;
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
        if (time != NULL && strchr(time, 't') == NULL && strcasecmp(time, "end") != 0)
            return names[i];
    }
    return NULL;
}
