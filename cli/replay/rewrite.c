/* The commands that make one replay from another file. */
#include "cli/options/clip_options.h"
#include "cli/options/lap_options.h"
#include "cli/output/message.h"
#include "cli/output/progress.h"
#include "cli/replay/commands.h"
#include "lib/playback/replay_import.h"

#include <inttypes.h>

static replay_copy_t copy_from_options(const arguments_t *arguments, progress_t *progress)
{
    arguments_expect_files(arguments, 1, 1);
    if (!option_given(arguments, "output"))
        usage_error("-o is needed");
    option_protect_input(arguments, "output", arguments->operands[0]);
    *progress = progress_start("ticks", 0);
    return (replay_copy_t){.output_path = option_text(arguments, "output"),
                           .output_flags = option_output_flags(arguments),
                           .progress = progress_listener(progress),
                           .last_tick = INT64_MAX,
                           .ticks_written = NO_TICK};
}

static verdict_t report_faults(const replay_copy_t *copy)
{
    for (size_t i = 0; i < COUNT_OF(copy->warnings); i++) {
        if (copy->warnings[i].verdict != VERDICT_OK)
            message_say("%s", copy->warnings[i].text);
    }
    return message_report(&copy->writing, message_report(&copy->reading, VERDICT_OK));
}

static verdict_t convert(const arguments_t *arguments, bool is_lean)
{
    progress_t progress;
    replay_copy_t copy = copy_from_options(arguments, &progress);
    replay_t *replay = replay_open(arguments->operands[0], REPLAY_VERIFYING, &copy.reading);
    if (replay != NULL)
        replay_copy_race(&copy, replay, is_lean);
    replay_close(replay);
    return report_faults(&copy);
}

verdict_t replay_strip(const arguments_t *arguments)
{
    return convert(arguments, true);
}

verdict_t replay_expand(const arguments_t *arguments)
{
    return convert(arguments, false);
}

verdict_t replay_cut(const arguments_t *arguments)
{
    progress_t progress;
    replay_copy_t copy = copy_from_options(arguments, &progress);
    if (!option_given(arguments, "to"))
        usage_error("--to is needed");
    const char *path = arguments->operands[0];
    clip_range_t range = clip_range_from_options(arguments, true);
    range.from = -MAX_FOREIGN_TICK;
    series_t *series = clip_range_resolve(&range, &path, 1, &copy.reading)
                           ? series_open_replay_or_log(path, &copy.reading)
                           : NULL;
    if (series != NULL && clip_range_apply_seconds(&range, series, &copy.reading)) {
        copy.last_tick = range.has_to ? range.to : INT64_MAX;
        replay_copy_series(&copy, series);
    }
    series_close(series);
    return report_faults(&copy);
}

verdict_t replay_repair(const arguments_t *arguments)
{
    progress_t progress;
    replay_copy_t copy = copy_from_options(arguments, &progress);
    copy.keeps_damaged = true;
    series_t *series = series_open_replay(arguments->operands[0], &copy.reading);
    if (series != NULL)
        replay_copy_series(&copy, series);
    series_close(series);
    const verdict_t verdict = report_faults(&copy);
    if (copy.ticks_written == NO_TICK)
        return verdict;
    message_say("%s: closed at tick %" PRId64, option_text(arguments, "output"),
                copy.ticks_written);
    return VERDICT_OK;
}

verdict_t replay_import(const arguments_t *arguments)
{
    progress_t progress;
    replay_copy_t copy = copy_from_options(arguments, &progress);
    static float_rule_t rules[MAX_GIVEN_OPTIONS];
    const size_t rule_count = float_rules_from_options(rules, arguments);
    log_choices_t choices = lap_settings_from_options(arguments).choices;
    choices.has_car = option_given(arguments, "follow");
    choices.car = (int32_t)option_number(arguments, "follow", 0, INT32_MAX, 0);
    replay_import_log(&copy, arguments->operands[0], &choices, rules, rule_count);
    return report_faults(&copy);
}
