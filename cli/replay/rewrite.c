/* The commands that make one replay from another file. */
#include "cli/options/clip_options.h"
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
                           .last_tick = option_log_time(arguments, "to", INT64_MAX),
                           .ticks_written = NO_TICK};
}

static verdict_t report_faults(const replay_copy_t *copy)
{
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
    series_t *series = series_open_replay(arguments->operands[0], &copy.reading);
    if (series != NULL &&
        clip_check_time_unit(series, bound_in_seconds_from_options(arguments), &copy.reading))
        replay_copy_series(&copy, series);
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
    replay_import_log(&copy, arguments->operands[0], rules, rule_count);
    return report_faults(&copy);
}
