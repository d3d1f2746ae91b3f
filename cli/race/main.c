#include "cli/common/ghost_options.h"
#include "cli/common/interrupt.h"
#include "cli/common/message.h"
#include "cli/common/picture_options.h"
#include "cli/common/progress.h"
#include "cli/common/sound_options.h"
#include "cli/common/window_options.h"
#include "cli/racing/setup_options.h"
#include "cli/window/entries.h"
#include "engine/race/race.h"
#include "formats/io/input.h"
#include "formats/telemetry/bot.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>

static const option_t options[] = {
    {"driver", 0, "WHO", "live (the default), ai, classic-ai, pipe or an inputs CSV"},
    {"ticks", 0, "N", "stop after this many ticks; there are 60 a second"},
    {"realtime", 0, NULL, "run a headless race at its true speed"},
    {"keep-best", 0, NULL, "let a headless race count for personal bests and high scores"},
    {"lean", 0, NULL, "record only inputs and hashes, for a small file"},
    {"output", 'o', "FILE", "the replay to write"},
    OPTION_FORCE,
    {"json", 0, NULL, "print what 'replay info --json' would"},
    {"telemetry", 0, "FILE", "write JSON Lines as the race is run; - is standard output"},
    {"devices", 0, NULL, "check the settings, and name pads' and wheels' controls"},
    {0},
};

static const manual_t manual = {
    "chicane race [OPTION]...",
    "Drive a race in a window, or let the AI, a program or an inputs file drive, and record it.\n\n"
    "Keys: arrows or WASD drive, X and Z shift, R resets the car, Backspace restarts,\n"
    "V changes the view, P pauses, F11 is full screen, and Esc or Q quits.",
    {setup_options, options, ghost_options, model_options, sound_options, window_options},
    "  chicane race\n"
    "  chicane race --driver ai --seed 7 --rivals 3 -o rivals.replay\n"
    "  chicane race --driver ai --mode trial --stage 'Frost Pass' --laps 2 --json\n"
    "  chicane race --resume rivals.replay --at 1:30 --driver classic-ai -o what-if.replay\n",
};

static void check_usage(const arguments_t *arguments, driver_t driver)
{
    static const char *const inputs[] = {"driver", "setup", "resume", "track", "car", "settings"};
    const char *path = option_text(arguments, "output");
    const char *telemetry = option_text(arguments, "telemetry");
    const bool replay_streams = path != NULL && strcmp(path, "-") == 0;
    const bool telemetry_streams = telemetry != NULL && strcmp(telemetry, "-") == 0;
    arguments_expect_files(arguments, 0, 0);
    if (replay_streams && option_given(arguments, "json"))
        message_wrong_usage("--json and -o - would both write to standard output");
    if (telemetry_streams && option_given(arguments, "json"))
        message_wrong_usage("--json and --telemetry - would both write to standard output");
    if (replay_streams + telemetry_streams + (driver == DRIVER_PIPE) > 1)
        message_wrong_usage(
            "only one of -o -, --telemetry - and --driver pipe can have standard output");
    if (path != NULL && telemetry != NULL && strcmp(path, telemetry) == 0)
        message_wrong_usage("-o and --telemetry name the same file");
    if (telemetry != NULL && path_has_extension(telemetry, ".csv"))
        message_wrong_usage("%s: live telemetry is JSON Lines; for CSV, see 'chicane export'",
                            telemetry);
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        option_protect_input(arguments, "output", option_text(arguments, inputs[i]));
        option_protect_input(arguments, "telemetry", option_text(arguments, inputs[i]));
    }
    /* A mistyped name is wrong usage with no window too. */
    framing_from_options(arguments, MEDIUM_WINDOW);
    tune_from_options(arguments);
}

/* The furthest that car 0 has got, and when. */
typedef struct {
    number_t laps;
    length_t distance;
    ticks_t tick;
} advance_t;

/* A trial has no countdown, so an AI that cannot pass some stunt would try for days. */
static bool ai_gives_up(advance_t *furthest, const run_t *run)
{
    enum { PATIENCE_MINUTES = 5 };
    const advance_t now = {run->state.cars[0].timing.laps,
                           race_lap_distance(&run->state, &run->setup, 0), run->state.race.tick};
    if (now.laps != furthest->laps || now.distance > furthest->distance)
        *furthest = now;
    if (now.tick - furthest->tick < SECONDS(60) * PATIENCE_MINUTES)
        return false;
    message_say("the AI gives up: it has not got past %d m of lap %d in %d minutes",
                (int)(furthest->distance / METRE), (int)now.laps + 1, PATIENCE_MINUTES);
    return true;
}

/* Returns false if a step failed. A program that leaves, or answers badly, only ends the race. */
static bool drive(run_t *run, bool is_realtime, fault_t *fault)
{
    const bool is_piped = run->driver == DRIVER_PIPE;
    const ticks_t first_tick = run->state.race.tick;
    progress_t progress = progress_start("ticks", run->last_tick < MAX_TICKS ? run->last_tick : 0);
    const bool may_give_up = (run->driver == DRIVER_AI || run->driver == DRIVER_CLASSIC_AI) &&
                             run->last_tick == MAX_TICKS;
    advance_t furthest = {.laps = -1};
    int64_t line = 0;
    bool ok = true;
    while (ok && !run_is_over(run) && !(may_give_up && ai_gives_up(&furthest, run))) {
        input_t input;
        if (is_piped && !(bot_tell(stdout, &run->setup, &run->state, 0) &&
                          bot_listen(&input, stdin, &line, fault)))
            break;
        if (is_realtime)
            pace_wait_until(progress.start_s +
                            (double)(run->state.race.tick - first_tick + 1) / TICKS_PER_SECOND);
        ok = run_step(run, is_piped ? &input : NULL, fault);
        progress_show(&progress, run->state.race.tick);
    }
    progress_clear(&progress);
    if (is_piped && ferror(stdout))
        ok = freopen("/dev/null", "w", stdout) != NULL && ok;
    return ok;
}

static void race_headless(const arguments_t *arguments, run_t *run, fault_t *fault)
{
    const char *path = option_text(arguments, "output");
    pack_t pack = {0};
    /* Nobody sees the ghosts, but one that would not do is still an error. */
    const bool is_ready =
        run_plan(run, arguments, fault) && pack_from_options(&pack, arguments, &run->setup, fault);
    pack_free(&pack);
    if (!is_ready || !run_open_feed(run, arguments, fault))
        return;
    interrupt_catch(run->driver == DRIVER_PIPE);
    if (run->driver == DRIVER_PIPE)
        signal(SIGPIPE, SIG_IGN);
    if (run_begin(run, path, option_output_flags(arguments), fault))
        run_end(run, path, drive(run, option_given(arguments, "realtime"), fault), fault);
}

int main(int argc, char *argv[])
{
    static run_t run;
    message_start("chicane race");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    const driver_t driver = driver_from_options(&arguments);
    const char *path = option_text(&arguments, "output");
    check_usage(&arguments, driver);

    fault_t fault = {0};
    if (option_given(&arguments, "devices"))
        window_watch_devices(&arguments, &fault);
    else if (path == NULL || output_is_free(path, option_output_flags(&arguments), &fault))
        (driver == DRIVER_LIVE ? window_race : race_headless)(&arguments, &run, &fault);
    const int64_t lost_lines = run.feed != NULL ? feed_close(run.feed, &fault) : 0;
    if (lost_lines != 0)
        message_say("the reader of the telemetry missed %" PRId64
                    " lines; 'chicane export' gives them all from a replay",
                    lost_lines);
    run_free(&run);
    return message_finish(message_report(&fault, VERDICT_OK));
}
