/* The commands that read whole replays and judge them: info and verify. */
#include "cli/common/message.h"
#include "cli/common/report.h"
#include "cli/replay/commands.h"
#include "engine/race/timing.h"
#include "formats/replay/replay.h"
#include "formats/replay/setup_codec.h"

#include <inttypes.h>
#include <limits.h>

/* `replay` is NULL if the file would not open. */
typedef void printer_t(const char *path, const replay_t *replay, const fault_t *fault,
                       bool as_json);

static verdict_t survey(const arguments_t *arguments, replay_mode_t mode, printer_t *print)
{
    arguments_expect_files(arguments, 1, INT_MAX);
    verdict_t verdict = VERDICT_OK;
    for (int i = 0; i < arguments->operand_count; i++) {
        fault_t fault = {0};
        replay_t *replay = replay_open(arguments->operands[i], mode, &fault);
        while (replay != NULL && replay_next(replay, &fault))
            continue;
        print(arguments->operands[i], replay, &fault, option_given(arguments, "json"));
        verdict = message_report(&fault, verdict);
        replay_close(replay);
    }
    return verdict;
}

static void print_setup(const setup_t *setup)
{
    const event_t *event = &setup->event;
    const entrant_t *player = &setup->entrants[0];
    char track[TRACK_NAME_WORDS];
    char stage[TRACK_NAME_WORDS];
    track_name_text(track, setup->track.header->name);
    track_name_text(stage, setup->track.stages[event->stage].name);
    print_line(stdout, "  track       %s, stage %" PRId32 " (%s)", track, event->stage + 1, stage);
    printf("  mode        %s, %s, seed %" PRIu32 "\n", mode_names[event->mode],
           difficulty_names[event->difficulty], (uint32_t)event->seed);
    print_line(stdout, "  car         %s, %s gears", player->model,
               player->trim.manual ? "manual" : "automatic");
    if (player->driver[0] != '\0')
        print_line(stdout, "  name        %s", player->driver);
    printf("  others      %" PRId32 " rivals, %" PRId32 " traffic\n", event->cars - 1,
           event->traffic_most);
    printf("  setup hash  %016" PRIx64 "\n", setup_hash(setup));
}

static void print_info(const char *path, const replay_t *replay, const fault_t *fault, bool as_json)
{
    const bool is_usable = replay != NULL && fault_is_benign(fault);
    if (as_json) {
        json_t *object = json_verdict(path, fault);
        if (is_usable)
            json_add_race(object, &replay->setup, &replay->summary);
        else
            json_object_set_new(object, "ticks", json_integer(replay != NULL ? replay->tick : 0));
        json_print_line(object);
        return;
    }
    if (!is_usable)
        return;
    const summary_t *summary = &replay->summary;
    print_line(stdout, "%s: %s, %" PRId64 " ticks%s", path, verdict_name(fault->verdict),
               summary->ticks, replay->is_lean ? ", lean" : "");
    print_setup(&replay->setup);
    printf("  state hash  %016" PRIx64 "\n", summary->state_hash);
    printf("  result      %s at %s\n", summary_result(summary),
           time_text(timing_elapsed(&summary->timing, (moment_t){.tick = (ticks_t)summary->ticks}))
               .text);
    if (timing_has_countdown(&replay->setup.event))
        printf("  score       %" PRId32 "\n", summary->timing.score);
    for (size_t i = 0; i < summary->lap_count; i++)
        printf("  lap %-8zu%s\n", i + 1, time_text(summary->laps[i]).text);
}

static void print_verdict(const char *path, const replay_t *replay, const fault_t *fault,
                          bool as_json)
{
    const int64_t ticks = replay != NULL ? replay->tick : 0;
    if (as_json) {
        json_t *object = json_verdict(path, fault);
        json_object_set_new(object, "ticks", json_integer(ticks));
        json_object_set_new(object, "first_bad_tick",
                            json_tick(replay != NULL ? replay->first_bad_tick : -1));
        json_print_line(object);
    } else if (fault_is_benign(fault)) {
        print_line(stdout, "%s: %s, %" PRId64 " ticks", path, verdict_name(fault->verdict), ticks);
    } else {
        print_line(stdout, "%s: %s", path, verdict_name(fault->verdict));
    }
}

verdict_t replay_info(const arguments_t *arguments)
{
    return survey(arguments, REPLAY_TRUSTING, print_info);
}

verdict_t replay_verify(const arguments_t *arguments)
{
    return survey(arguments, REPLAY_VERIFYING, print_verdict);
}
