/* From the options to a run that is ready to begin. */
#include "cli/common/interrupt.h"
#include "cli/common/message.h"
#include "cli/racing/run.h"
#include "cli/racing/setup_options.h"
#include "engine/race/race.h"
#include "formats/content/track_file.h"
#include "formats/io/text.h"
#include "formats/replay/replay.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

driver_t driver_from_options(const arguments_t *arguments)
{
    static const char *const names[] = {"live", "ai", "classic-ai", "pipe", NULL};
    const char *text = option_text(arguments, "driver");
    const int driver = text != NULL ? text_find_name(names, text) : DRIVER_LIVE;
    if (driver == DRIVER_FILE && strcmp(text, "-") != 0 && access(text, F_OK) != 0)
        message_wrong_usage("%s: no such file, and no driver; those are %s", text,
                            text_list(names).text);
    return (driver_t)driver;
}

driver_kind_t driver_kind_of(driver_t driver)
{
    if (driver == DRIVER_AI || driver == DRIVER_CLASSIC_AI)
        return DRIVEN_BY_AI;
    if (driver == DRIVER_FILE)
        return DRIVEN_BY_SCRIPT;
    return driver == DRIVER_LIVE ? DRIVEN_LIVE : DRIVEN_BY_PIPE;
}

/* Returns whether the AI has all the rivals. */
static bool assign_drivers(run_t *run)
{
    setup_t *setup = &run->setup;
    const int32_t seats = run->driver == DRIVER_LIVE ? run->seats : 1;
    bool rivals_are_ai = true;
    for (int32_t car = 0; car < setup->event.cars; car++) {
        const bool is_chosen = run->driver == DRIVER_FILE
                                   ? car == 0 || run->script.parts[car].count != 0
                                   : car >= setup->own_car && car < setup->own_car + seats;
        entrant_t *entrant = &setup->entrants[car];
        entrant->driver_kind = is_chosen ? driver_kind_of(run->driver) : DRIVEN_BY_AI;
        rivals_are_ai &= car < setup->event.players || entrant->driver_kind == DRIVEN_BY_AI;
    }
    return rivals_are_ai;
}

/* NULL if a race can set a record. */
static const char *why_no_record(const setup_t *setup, bool rivals_are_ai)
{
    if (setup->resumed_tick != 0)
        return "that is resumed";
    if (setup->event.players != 1)
        return "of several players";
    if (setup->event.mode == MODE_TRIAL && setup->event.laps == 0)
        return "with no end";
    return rivals_are_ai ? NULL : "with scripted rivals";
}

static bool read_head_start(run_t *run, replay_t *replay, int64_t at, fault_t *fault)
{
    fault_t own = {0};
    while (replay->tick != at && replay_next(replay, &own))
        run_keep_inputs(run, replay->inputs);
    run->setup.resumed_tick = (ticks_t)replay->tick;
    /* Taking up a recording that was cut short is what this is for. */
    if (!fault_is_benign(&own))
        return FAIL_AS(fault, own.verdict, "%s", own.text);
    if (at > replay->tick)
        return FAIL(fault, "%s: there is no tick %" PRId64 "; it ends at tick %" PRId64,
                    replay->name, at, replay->tick);
    return !race_is_over(&replay->state) ||
           FAIL(fault, "%s: its race is over at tick %" PRId64 "; give an earlier --at",
                replay->name, replay->tick);
}

static bool plan_setup(run_t *run, const arguments_t *arguments, fault_t *fault)
{
    const char *resumed = option_text(arguments, "resume");
    const char *path = resumed != NULL ? resumed : option_text(arguments, "setup");
    const int64_t at = option_time(arguments, "at", NO_TICK);
    if (at != NO_TICK && resumed == NULL)
        message_wrong_usage("--at is only for --resume");
    replay_t *replay =
        path != NULL
            ? replay_open(path, resumed != NULL ? REPLAY_VERIFYING : REPLAY_TRUSTING, fault)
            : NULL;
    const bool ok =
        (path == NULL || (replay != NULL && fault->verdict == VERDICT_OK)) &&
        setup_from_options(&run->setup, arguments, replay != NULL ? &replay->setup : NULL, fault) &&
        (resumed == NULL || read_head_start(run, replay, at, fault));
    replay_close(replay);
    return ok;
}

bool run_plan(run_t *run, const arguments_t *arguments, fault_t *fault)
{
    *run = (run_t){run->feed, .driver = driver_from_options(arguments),
                   .is_lean = option_given(arguments, "lean"),
                   .prints_json = option_given(arguments, "json")};
    const bool is_scripted = run->driver == DRIVER_FILE;
    const bool is_remote = option_given(arguments, "connect");
    setup_check_options(arguments);
    if ((!is_remote && !plan_setup(run, arguments, fault)) ||
        (is_scripted && !script_load(&run->script, option_text(arguments, "driver"),
                                     is_remote ? 1 : run->setup.event.cars, fault)))
        return false;
    const event_t *event = &run->setup.event;
    run->last_tick = (ticks_t)option_number(arguments, "ticks", 0, MAX_TICKS,
                                            is_scripted ? run->script.last_tick : MAX_TICKS);
    run->seats = option_given(arguments, "players") ? event->players : 1;
    const char *no_record = why_no_record(&run->setup, assign_drivers(run));
    const bool keeps_best = option_given(arguments, "keep-best");
    run->seeks_records = no_record == NULL && (run->driver == DRIVER_LIVE || keeps_best);
    if (keeps_best && no_record != NULL)
        message_say("--keep-best has nothing to keep: a race %s sets no record", no_record);
    return run->last_tick >= run->setup.resumed_tick ||
           FAIL(fault,
                "the race would stop at tick %" PRId32 ", before it is resumed at tick %" PRId32
                "; ticks count from the start of the race",
                run->last_tick, run->setup.resumed_tick);
}

bool run_open_feed(run_t *run, const arguments_t *arguments, fault_t *fault)
{
    const char *path = option_text(arguments, "telemetry");
    const bool is_live = run->driver == DRIVER_LIVE || option_given(arguments, "realtime") ||
                         option_given(arguments, "connect");
    if (path != NULL && run->feed == NULL)
        run->feed =
            feed_open(path, option_output_flags(arguments), is_live, interrupt_has_come, fault);
    return path == NULL || run->feed != NULL;
}

void run_close_feed(run_t *run, fault_t *fault)
{
    const int64_t lost_lines = run->feed != NULL ? feed_close(run->feed, fault) : 0;
    run->feed = NULL;
    if (lost_lines != 0)
        message_say("the reader of the telemetry missed %" PRId64
                    " lines; 'chicane export' gives them all from a replay",
                    lost_lines);
}

void run_free(run_t *run)
{
    script_free(&run->script);
    bytes_free(&run->tape);
    track_free(&run->setup.track);
    *run = (run_t){.feed = run->feed};
}
