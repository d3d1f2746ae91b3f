#include "cli/common/message.h"
#include "cli/common/options.h"
#include "cli/common/report.h"
#include "formats/replay/comparison.h"

#include <inttypes.h>
#include <string.h>

static const option_t options[] = {{"json", 0, NULL, "print one JSON object"}, {0}};

static const manual_t manual = {
    "chicane diff [OPTION]... A B",
    "Find where two replays part: the first input that differs, and the first state.\n"
    "The exit status is 0 if they are the same race, and 1 if not.",
    {options},
    "  chicane diff run.replay again.replay\n"
    "  chicane diff run.replay again.replay --json\n",
};

static json_t *json_mismatches(const parting_t *parting)
{
    json_t *list = json_array();
    for (const mismatch_t *at = parting->mismatches;
         at != NULL && at < parting->mismatches + parting->count; at++)
        json_array_append_new(list, json_pack("{s:s, s:o, s:o, s:s}", "name", at->column.name, "a",
                                              json_column_value(&at->column, at->a), "b",
                                              json_column_value(&at->column, at->b), "unit",
                                              at->column.unit));
    return list;
}

static void print_json(const comparison_t *comparison, verdict_t verdict)
{
    const char *status = verdict_name(verdict);
    if (verdict == VERDICT_OK || verdict == VERDICT_DIVERGED)
        status = verdict == VERDICT_OK ? "same" : "different";
    json_print_line(json_pack(
        "{s:s, s:o, s:o, s:o, s:o, s:o, s:b, s:I, s:I}", "status", status, "first_input_tick",
        json_tick(comparison->inputs.tick), "first_state_tick", json_tick(comparison->state.tick),
        "fields", json_mismatches(&comparison->state), "inputs",
        json_mismatches(&comparison->inputs), "setup", json_mismatches(&comparison->setup),
        "tracks_differ", comparison->tracks_differ, "ticks_a", (json_int_t)comparison->ticks[0],
        "ticks_b", (json_int_t)comparison->ticks[1]));
}

static void print_mismatches(const parting_t *parting)
{
    for (size_t i = 0; i < parting->count; i++) {
        const mismatch_t *at = &parting->mismatches[i];
        printf("  %-24s %14s %14s%s%s\n", at->column.name, column_text(&at->column, at->a).text,
               column_text(&at->column, at->b).text, at->column.unit[0] != '\0' ? " " : "",
               at->column.unit);
    }
}

static void print_parting(const char *what, const parting_t *parting)
{
    if (parting->tick == NO_TICK) {
        printf("The %s are the same.\n", what);
        return;
    }
    printf("The %s first differ at tick %" PRId64 " (%s):\n", what, parting->tick,
           time_text(parting->tick * 1000 / TICKS_PER_SECOND).text);
    print_mismatches(parting);
}

static void print_text(const comparison_t *comparison, verdict_t verdict)
{
    if (verdict == VERDICT_OK) {
        printf("The same race, for all %" PRId64 " ticks.\n", comparison->ticks[0]);
        return;
    }
    if (comparison->tracks_differ)
        puts("The tracks differ.");
    if (comparison->setup.count != 0)
        puts("The setups differ:");
    print_mismatches(&comparison->setup);
    if (comparison->ticks[0] != comparison->ticks[1])
        printf("A has %" PRId64 " ticks and B has %" PRId64 "; only those in both are compared.\n",
               comparison->ticks[0], comparison->ticks[1]);
    print_parting("inputs", &comparison->inputs);
    print_parting("states", &comparison->state);
}

static bool races_differ(const comparison_t *comparison, const fault_t faults[2])
{
    /* A recording that was cut short is no different for being shorter. */
    const size_t shorter = comparison->ticks[1] < comparison->ticks[0];
    const bool ends_early =
        comparison->ticks[0] != comparison->ticks[1] && faults[shorter].verdict == VERDICT_OK;
    return ends_early || comparison->tracks_differ ||
           comparison->setup.count + comparison->inputs.count + comparison->state.count != 0;
}

int main(int argc, char *argv[])
{
    message_start("chicane diff");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    arguments_expect_files(&arguments, 2, 2);
    if (strcmp(arguments.operands[0], "-") == 0 && strcmp(arguments.operands[1], "-") == 0)
        message_wrong_usage("only one of the two can be standard input");

    fault_t faults[2] = {{0}};
    replay_t *replays[2];
    for (size_t i = 0; i < 2; i++)
        replays[i] = replay_open(arguments.operands[i], REPLAY_TRUSTING, &faults[i]);
    comparison_t comparison = {.inputs.tick = NO_TICK, .state.tick = NO_TICK};
    const bool are_open = replays[0] != NULL && replays[1] != NULL;
    if (are_open)
        comparison_run(&comparison, replays, faults);

    verdict_t verdict = races_differ(&comparison, faults) ? VERDICT_DIVERGED : VERDICT_OK;
    for (size_t i = 0; i < 2; i++) {
        if (!are_open && replays[i] != NULL)
            replay_check_rest(replays[i], &faults[i]);
        verdict = message_report(&faults[i], verdict);
        replay_close(replays[i]);
    }
    if (option_given(&arguments, "json"))
        print_json(&comparison, verdict);
    else if (are_open && verdict <= VERDICT_DIVERGED)
        print_text(&comparison, verdict);
    comparison_free(&comparison);
    return message_finish(verdict);
}
