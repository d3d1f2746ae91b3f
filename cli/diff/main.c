#include "cli/diff/diff.h"
#include "cli/options/clip_options.h"
#include "cli/options/lap_options.h"
#include "cli/options/media_options.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/io/output.h"
#include "formats/loggers/channel_roles.h"
#include "formats/media/png_file.h"
#include "lib/compare/comparison_picture.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const option_t comparison_options[] = {
    {"key", 0, "COLUMN", "match a frame's rows by this; by default car, entity, body or id"},
    {"rollback", 0, NULL, "let a frame that is logged again replace its earlier rows"},
    {"ignore", 0, "GLOB", "leave out these fields; may be repeated"},
    {"tolerance", 0, "GLOB=N", "let these fields differ by up to N of their unit"},
    {"ulp", 0, "GLOB=N", "let these floats differ by up to N units of the last place"},
    {"from", 0, "TIME", "start here: 12.5, 1:02.5, t750, t-3 or end-5"},
    {"to", 0, "TIME", "stop just before this"},
    {"junit", 0, "FILE", "also write the results as JUnit XML"},
    {0},
};

static const option_t options[] = {
    {"laps", 0, NULL, "show where time was won and lost, by lap, sector and corner"},
    {"lap", 0, "N", "with --laps, compare this lap, or best; may be given for each file"},
    {"json", 0, NULL, "print one JSON object"},
    {"output", 'o', "FILE", "an HTML report, or a PNG of the first states that differ"},
    OPTION_FORCE,
    {"follow", 0, "CAR", "the car to draw or to time"},
    {0},
};

static const manual_t manual = {
    "chicane diff [OPTION]... A B...",
    "Find where two races part, and whether setup, inputs or state did so first.\n"
    "Each file is a replay, a trace, or any engine's recording, CSV or JSON Lines.\n"
    "With three or more, group those that agree, and compare each group with the largest.\n"
    "The exit status is 0 if they are the same race, and 1 if not.\n"
    "With --laps, any number of replays, ghosts, data loggers' files or folders of them give a\n"
    "table of laps, the ideal lap and the corners where time goes.",
    {comparison_options, float_bits_options, options, lap_options, model_options, picture_options},
    "  chicane diff run.replay again.replay\n"
    "  chicane diff run.replay again.replay --ignore 'traffic*' --tolerance '*.speed=0.5'\n"
    "  chicane diff run.replay again.replay --json -o parting.png\n"
    "  chicane diff run.replay again.replay lean.replay --junit diff.xml -o spread.html\n"
    "  chicane diff --laps run.replay again.replay -o report.html\n",
};

static void read_tolerance(tolerance_rule_t *rule, const given_t *given)
{
    const bool is_ulp = strcmp(given->name, "ulp") == 0;
    const char *sign = strrchr(given->value, '=');
    rule->kind = is_ulp ? TOLERANCE_IN_ULPS : TOLERANCE_IN_UNIT;
    if (sign == NULL ||
        text_to_number(sign + 1, is_ulp ? POINT_MAY_GROUP : POINT_IS_DECIMAL, &rule->amount) !=
            NULL ||
        rule->amount < 0 || (is_ulp && rule->amount != floor(rule->amount)))
        usage_error("--%s is '%s', but must be like '%s'", given->name, given->value,
                    is_ulp ? "v*=4" : "*.speed=0.5");
    rule->glob = memory_format("%.*s", (int)(sign - given->value), given->value);
}

/* Columns are compared whatever they hold, and only the bounds depend on which is the time. */
static const char *choose_time_column(const arguments_t *arguments)
{
    log_choices_t choices = lap_settings_from_options(arguments).choices;
    const char *time_column = choices.time_column;
    choices.time_column = NULL;
    if (log_choices_name_columns(&choices) ||
        (time_column != NULL && bound_in_seconds_from_options(arguments) == NULL))
        usage_error("--column is only for --laps, or as time=NAME for --from and --to in seconds");
    return time_column;
}

static comparison_settings_t settings_from_options(const arguments_t *arguments)
{
    static tolerance_rule_t rules[MAX_GIVEN_OPTIONS];
    comparison_settings_t settings = {{.rules = rules},
                                      option_text(arguments, "key"),
                                      option_given(arguments, "rollback"),
                                      clip_range_from_options(arguments, true)};
    settings.range.time_column = choose_time_column(arguments);
    size_t *count = &settings.tolerances.count;
    for (const given_t *given = arguments->given; given < arguments->given + arguments->given_count;
         given++) {
        if (strcmp(given->name, "ignore") == 0)
            rules[(*count)++].glob = memory_format("%s", given->value);
        else if (strcmp(given->name, "tolerance") == 0 || strcmp(given->name, "ulp") == 0)
            read_tolerance(&rules[(*count)++], given);
    }
    return settings;
}

static bool wants_picture(const arguments_t *arguments)
{
    const char *path = option_text(arguments, "output");
    return path != NULL && path_has_extension(path, ".png") && !option_given(arguments, "laps");
}

static bool goes_to_standard_output(const arguments_t *arguments, const char *name)
{
    return option_given(arguments, name) && strcmp(option_text(arguments, name), "-") == 0;
}

static void check_files(const arguments_t *arguments)
{
    const bool is_of_laps = option_given(arguments, "laps");
    const int most = is_of_laps ? MAX_OUTINGS : MAX_COMPARED_FILES;
    if (arguments->operand_count > most)
        usage_error("more files than the limit of %d", most);
    arguments_expect_files(arguments, is_of_laps ? 1 : 2, most);
    int piped = 0;
    for (int i = 0; i < arguments->operand_count; i++) {
        piped += strcmp(arguments->operands[i], "-") == 0;
        option_protect_input(arguments, "output", arguments->operands[i]);
        option_protect_input(arguments, "junit", arguments->operands[i]);
    }
    if (piped > 1)
        usage_error("only one of the files can be standard input");
}

static void check_usage(const arguments_t *arguments)
{
    const char *path = option_text(arguments, "output");
    check_files(arguments);
    if (!wants_picture(arguments)) {
        option_list_only_for(arguments, model_options, "a picture, with -o NAME.png");
        option_list_only_for(arguments, picture_options, "a picture, with -o NAME.png");
    }
    if (option_given(arguments, "laps")) {
        option_list_only_for(arguments, comparison_options,
                             "finding where files part, without --laps");
        option_list_only_for(arguments, float_bits_options,
                             "finding where files part, without --laps");
        return;
    }
    if (path != NULL && !wants_picture(arguments) && !path_has_extension(path, ".html"))
        usage_error("%s: -o writes a picture or a report, so its name must end in .png or .html",
                    path);
    if (wants_picture(arguments) && arguments->operand_count > 2)
        usage_error("a picture is of two files; a report, with -o NAME.html, takes more");
    if (option_given(arguments, "lap"))
        usage_error("--lap is only for --laps");
    options_only_for(arguments, (const char *[]){"line", "ignore-marks", NULL}, "--laps");
    if (!wants_picture(arguments))
        options_only_for(arguments, (const char *[]){"follow", NULL}, "a picture or --laps");
    if (goes_to_standard_output(arguments, "junit") && option_given(arguments, "json"))
        usage_error("--json and --junit - would both write to standard output");
    option_number(arguments, "follow", 0, MAX_CARS - 1, OWN_CAR);
    option_limit_repeats(arguments, "key", 1, NULL);
}

static void write_picture(const file_pair_t *pair, const render_settings_t *settings,
                          const arguments_t *arguments, fault_t *fault)
{
    const comparison_t *comparison = &pair->comparison;
    series_t *const *sides = pair->sides;
    const char *path = option_text(arguments, "output");
    if (!comparison_can_draw(sides, fault))
        return;
    if (comparison->first_state.tick == NO_TICK) {
        message_say("no state differs, so %s is not written", path);
        return;
    }
    const int32_t car = (int32_t)option_number(arguments, "follow", 0, MAX_CARS - 1, OWN_CAR);
    const comparison_picture_t both = comparison_draw(comparison, sides, settings, car, fault);
    for (size_t side = 0; side < 2; side++) {
        if (both.is_out_of_range[side])
            message_say("%s: tick %" PRId64
                        " is too far out of range to draw, so its half is black",
                        sides[side]->name, comparison->first_state.tick);
    }
    if (fault->verdict == VERDICT_OK)
        png_file_write(path, option_output_flags(arguments), &both.picture, fault);
    free(both.picture.pixels);
}

static void write_report(const arguments_t *arguments, const char *option, file_groups_t *groups,
                         void (*write)(FILE *file, const file_groups_t *groups))
{
    output_t output;
    if (option_given(arguments, option) &&
        output_open(&output, option_text(arguments, option), option_output_flags(arguments),
                    &groups->fault)) {
        write(output.file, groups);
        output_close(&output, true, &groups->fault);
    }
}

/* Before the work, which may be long. */
static bool is_free(const arguments_t *arguments, const char *option, fault_t *fault)
{
    return !option_given(arguments, option) ||
           output_is_free(option_text(arguments, option), option_output_flags(arguments), fault);
}

static void mention_unused_globs(const file_groups_t *groups)
{
    const tolerance_rules_t *tolerances = &groups->settings.tolerances;
    for (size_t i = 0; i < tolerances->count; i++) {
        if (!tolerances->rules[i].has_matched)
            message_say("'%s' matches no field", tolerances->rules[i].glob);
    }
    for (size_t i = 0; i < groups->float_rule_count; i++) {
        if (!groups->float_rules[i].has_matched)
            message_say("'%s' matches no field that could hold hex", groups->float_rules[i].glob);
    }
}

static void compare_files(file_groups_t *groups, const arguments_t *arguments)
{
    const render_settings_t settings = render_settings_from_options(arguments, MEDIUM_STILL);
    if (!is_free(arguments, "output", &groups->fault) ||
        !is_free(arguments, "junit", &groups->fault) ||
        !clip_range_resolve(&groups->settings.range, (const char *const *)arguments->operands,
                            (size_t)arguments->operand_count, &groups->fault))
        return;
    file_groups_run(groups, arguments->operands, (size_t)arguments->operand_count);
    const char *message = NULL;
    const file_pair_t *pair = file_groups_first_pair(groups);
    const bool is_sound = file_groups_verdict(groups, &message) <= VERDICT_DIVERGED;
    if (pair != NULL)
        mention_unused_globs(groups);
    if (pair != NULL && is_sound && wants_picture(arguments))
        write_picture(pair, &settings, arguments, &groups->fault);
    else if (pair != NULL &&
             (is_sound || (groups->count > 2 && groups->fault.verdict == VERDICT_OK)))
        write_report(arguments, "output", groups, file_groups_write_html);
    write_report(arguments, "junit", groups, file_groups_write_junit);
}

int main(int argc, char *argv[])
{
    static float_rule_t float_rules[MAX_GIVEN_OPTIONS];
    message_start("chicane diff");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    check_usage(&arguments);
    if (option_given(&arguments, "laps"))
        return message_finish(diff_laps(&arguments));
    file_groups_t groups = {settings_from_options(&arguments), float_rules,
                            .float_rule_count = float_rules_from_options(float_rules, &arguments)};
    compare_files(&groups, &arguments);

    const char *message = NULL;
    const verdict_t verdict = file_groups_verdict(&groups, &message);
    for (size_t i = 0; i < groups.count; i++)
        message_report(&groups.files[i].fault, verdict);
    message_report(&groups.fault, verdict);
    if (option_given(&arguments, "json"))
        json_print_line(stdout, file_groups_json(&groups, verdict, message));
    else if (!goes_to_standard_output(&arguments, "junit"))
        diff_print_text(&groups);
    file_groups_free(&groups);
    for (size_t i = 0; i < groups.settings.tolerances.count; i++)
        free(groups.settings.tolerances.rules[i].glob);
    return message_finish(verdict);
}
