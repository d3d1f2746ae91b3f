#include "cli/diff/diff.h"
#include "cli/options/media_options.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/io/output.h"
#include "formats/media/png_file.h"
#include "lib/compare/comparison.h"
#include "lib/compare/comparison_picture.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const option_t options[] = {
    {"ignore", 0, "GLOB", "leave out these fields; may be repeated"},
    {"tolerance", 0, "GLOB=N", "let these fields differ by up to N of their unit"},
    {"laps", 0, NULL, "show where time was won and lost, by split and corner"},
    {"lap", 0, "N", "with --laps, only this lap; give it twice for A's and B's"},
    {"json", 0, NULL, "print one JSON object"},
    {"output", 'o', "FILE", "a PNG of the first states that differ; with --laps, an HTML report"},
    OPTION_FORCE,
    {"follow", 0, "CAR", "the car to draw or to time"},
    {0},
};

static const manual_t manual = {
    "chicane diff [OPTION]... A B",
    "Find where two races part, and whether setup, inputs or state did so first.\n"
    "A and B are each a replay, a trace or any engine's telemetry CSV.\n"
    "The exit status is 0 if they are the same race, and 1 if not.\n"
    "With --laps, A and B are replays or ghosts, and one file alone compares two of its laps.",
    {options, model_options, picture_options},
    "  chicane diff run.replay again.replay\n"
    "  chicane diff run.replay again.replay --ignore 'traffic*' --tolerance '*.speed=0.5'\n"
    "  chicane diff run.replay again.replay --json -o parting.png\n"
    "  chicane diff --laps run.replay again.replay -o report.html\n",
};

typedef struct {
    field_tolerance_t list[MAX_GIVEN_OPTIONS];
    size_t count;
} tolerance_list_t;

static void read_tolerances(tolerance_list_t *tolerances, const arguments_t *arguments)
{
    for (const given_t *given = arguments->given; given < arguments->given + arguments->given_count;
         given++) {
        field_tolerance_t *next = &tolerances->list[tolerances->count];
        if (strcmp(given->name, "ignore") == 0) {
            *next = (field_tolerance_t){.glob = memory_format("%s", given->value),
                                        .tolerance = INFINITY};
            tolerances->count++;
        } else if (strcmp(given->name, "tolerance") == 0) {
            const char *sign = strrchr(given->value, '=');
            if (sign == NULL ||
                text_to_number(sign + 1, POINT_IS_DECIMAL, &next->tolerance) != NULL ||
                next->tolerance < 0)
                usage_error("--tolerance is '%s', but must be like '*.speed=0.5'", given->value);
            next->glob = memory_format("%.*s", (int)(sign - given->value), given->value);
            tolerances->count++;
        }
    }
}

static void check_usage(const arguments_t *arguments)
{
    const bool is_of_laps = option_given(arguments, "laps");
    arguments_expect_files(arguments, is_of_laps ? 1 : 2, 2);
    if (arguments->operand_count == 2 && strcmp(arguments->operands[0], "-") == 0 &&
        strcmp(arguments->operands[1], "-") == 0)
        usage_error("only one of the two can be standard input");
    const char *picture = option_text(arguments, "output");
    if (!is_of_laps && picture != NULL && !path_has_extension(picture, ".png"))
        usage_error(
            "%s: -o writes a picture, so its name must end in .png; for a report, add --laps",
            picture);
    if (!is_of_laps && option_given(arguments, "lap"))
        usage_error("--lap is only for --laps");
    if (is_of_laps || picture == NULL) {
        option_list_only_for(arguments, model_options, "a picture, with -o NAME.png");
        option_list_only_for(arguments, picture_options, "a picture, with -o NAME.png");
    }
    if (!is_of_laps && picture == NULL)
        options_only_for(arguments, (const char *[]){"follow", NULL}, "a picture or --laps");
    if (!is_of_laps)
        option_limit_repeats(arguments, "follow", 1, NULL);
    for (int i = 0; i < arguments->operand_count; i++)
        option_protect_input(arguments, "output", arguments->operands[i]);
}

static bool can_compare(series_t *const sides[2], const arguments_t *arguments, fault_t *fault)
{
    const char *picture = option_text(arguments, "output");
    return sides[0] != NULL && sides[1] != NULL &&
           (picture == NULL || (comparison_can_draw(sides, fault) &&
                                output_is_free(picture, option_output_flags(arguments), fault)));
}

/* A comparison of nothing must not pass for a match. */
static void check_coverage(const comparison_t *comparison, series_t *const sides[2],
                           const tolerance_list_t *tolerances, fault_t *fault)
{
    for (size_t i = 0; i < tolerances->count; i++) {
        if (!tolerances->list[i].has_matched)
            message_say("'%s' matches no field", tolerances->list[i].glob);
    }
    if (comparison_count_fields(comparison) == 0)
        fault_set(fault, VERDICT_ERROR, "%s and %s have no field in common that is left to compare",
                  sides[0]->name, sides[1]->name);
}

static void write_picture(const comparison_t *comparison, series_t *const sides[2],
                          const render_settings_t *settings, const arguments_t *arguments,
                          fault_t *fault)
{
    const char *path = option_text(arguments, "output");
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

/* `faults` are those of A, of B and of the job itself. */
static verdict_t overall_verdict(const comparison_t *comparison, const fault_t faults[3],
                                 const char **message)
{
    verdict_t verdict = VERDICT_OK;
    for (size_t i = 0; i < 3; i++) {
        if (faults[i].verdict > verdict)
            *message = faults[i].text;
        verdict = message_report(&faults[i], verdict);
    }
    const bool differs =
        comparison != NULL && comparison_first_difference(comparison) != DIFFERENCE_NONE;
    return differs && verdict < VERDICT_DIVERGED ? VERDICT_DIVERGED : verdict;
}

int main(int argc, char *argv[])
{
    static tolerance_list_t tolerances;
    message_start("chicane diff");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    check_usage(&arguments);
    if (option_given(&arguments, "laps"))
        return message_finish(diff_laps(&arguments));
    read_tolerances(&tolerances, &arguments);
    const render_settings_t settings = render_settings_from_options(&arguments, MEDIUM_STILL);

    fault_t faults[3] = {{0}};
    series_t *sides[2];
    for (size_t i = 0; i < 2; i++)
        sides[i] = series_open(arguments.operands[i], &faults[i]);
    comparison_t comparison = {0};
    const bool is_compared = can_compare(sides, &arguments, &faults[2]);
    if (is_compared) {
        comparison_run(&comparison, sides, tolerances.list, tolerances.count, faults);
        check_coverage(&comparison, sides, &tolerances, &faults[2]);
        if (option_given(&arguments, "output") && faults[0].verdict <= VERDICT_DIVERGED &&
            faults[1].verdict <= VERDICT_DIVERGED)
            write_picture(&comparison, sides, &settings, &arguments, &faults[2]);
    }

    const char *message = NULL;
    const verdict_t verdict = overall_verdict(is_compared ? &comparison : NULL, faults, &message);
    if (option_given(&arguments, "json"))
        json_print_line(stdout,
                        comparison_json(is_compared ? &comparison : NULL, verdict, message));
    else if (is_compared && verdict <= VERDICT_DIVERGED)
        diff_print_text(&comparison, sides, verdict != VERDICT_INCOMPLETE);
    comparison_free(&comparison);

    for (size_t i = 0; i < 2; i++)
        series_close(sides[i]);
    for (size_t i = 0; i < tolerances.count; i++)
        free(tolerances.list[i].glob);
    return message_finish(verdict);
}
