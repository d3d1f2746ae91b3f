#include "cli/common/message.h"
#include "cli/common/report.h"
#include "cli/common/sound_options.h"
#include "cli/race/run.h"
#include "cli/race/setup_options.h"
#include "engine/race/timing.h"
#include "formats/content/track_file.h"
#include "formats/io/memory.h"
#include "formats/io/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const option_t options[] = {
    {"driver", 0, "WHO", "live (the default), ai, classic-ai or an inputs CSV"},
    {"ticks", 0, "N", "stop after this many ticks; there are 60 a second"},
    {"realtime", 0, NULL, "run a headless race at its true speed"},
    {"lean", 0, NULL, "record only inputs and hashes, for a small file"},
    {"output", 'o', "FILE", "the replay to write"},
    OPTION_FORCE,
    {"json", 0, NULL, "print what 'replay info --json' would"},
    {0},
};

static const manual_t manual = {
    "chicane race [OPTION]...",
    "Drive a race in a window, or let the AI or an inputs file drive, and record it.\n\n"
    "Keys: arrows or WASD drive, X and Z shift, R resets the car, V changes the view,\n"
    "P pauses, F11 is full screen, and Esc or Q quits.",
    {setup_options, options, model_options, sound_options},
    "  chicane race\n"
    "  chicane race --driver ai --seed 7 --rivals 3 -o rivals.replay\n"
    "  chicane race --driver ai --mode trial --stage 'Frost Pass' --laps 2 --json\n",
};

enum { DRIVER_FILE = -1, DRIVER_LIVE, DRIVER_AI, DRIVER_CLASSIC_AI };

static int choose_driver(const arguments_t *arguments)
{
    static const char *const names[] = {"live", "ai", "classic-ai", NULL};
    const char *text = option_text(arguments, "driver");
    const int driver = text != NULL ? text_find_name(names, text) : DRIVER_LIVE;
    if (driver == DRIVER_FILE && strcmp(text, "-") != 0 && access(text, F_OK) != 0)
        message_wrong_usage("%s: no such file, and no driver; those are %s", text,
                            text_list(names).text);
    return driver;
}

/* A new name under $XDG_DATA_HOME/chicane/replays, or NULL. */
static char *name_kept_replay(fault_t *fault)
{
    const char *data = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    const bool has_data = data != NULL && data[0] == '/';
    if (!has_data && home == NULL) {
        fault_set(fault, VERDICT_ERROR,
                  "neither XDG_DATA_HOME nor HOME is set; name the replay with -o");
        return NULL;
    }
    char stamp[32];
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", localtime(&now));
    char *path = memory_format("%s%s/chicane/replays/%s-%ld.replay", has_data ? data : home,
                               has_data ? "" : "/.local/share", stamp, (long)getpid());
    /* A folder that cannot be made shows up when the file is opened. */
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    return path;
}

static void report(const run_t *run, const char *path, bool as_json)
{
    const summary_t *summary = &run->recorder.summary;
    if (as_json) {
        json_t *object = json_verdict(path, &(fault_t){0});
        json_add_race(object, &run->setup, summary);
        json_print_line(stdout, object);
        return;
    }
    const millis_t elapsed =
        timing_elapsed(&summary->timing, (moment_t){.tick = run->state.race.tick});
    message_say("%s at %s; %s%s", summary_result(summary), time_text(elapsed).text,
                path != NULL ? "the replay is " : "give -o FILE to keep the replay",
                path != NULL ? path : "");
}

/* `path` is NULL to keep no replay, and `cabinet` is NULL for a headless race. */
static void record(run_t *run, const arguments_t *arguments, const char *path, cabinet_t *cabinet,
                   fault_t *fault)
{
    output_t output;
    if (path != NULL &&
        !output_open(&output, path, option_output_flags(arguments) | OUTPUT_BINARY, fault))
        return;
    recorder_start(&run->recorder, path != NULL ? &output : NULL, &run->setup,
                   option_given(arguments, "lean"), PACING_LIVE);
    const bool ran =
        run_start(run, choose_driver(arguments) == DRIVER_CLASSIC_AI ? AI_CLASSIC : AI_PLANNER,
                  fault) &&
        (path == NULL || output_publish(&output, fault)) &&
        (cabinet != NULL ? run_live(run, cabinet, fault)
                         : run_headless(run, option_given(arguments, "realtime"), fault));
    bool ok = ran && recorder_finish(&run->recorder, fault);
    if (path != NULL)
        ok = output_close(&output, ok, fault);
    if (ok)
        report(run, path, option_given(arguments, "json"));
    recorder_free(&run->recorder);
}

static void record_live(run_t *run, const arguments_t *arguments, cabinet_t cabinet, fault_t *fault)
{
    const char *path = option_text(arguments, "output");
    if (path != NULL && !output_is_free(path, option_output_flags(arguments), fault))
        return;
    const char *problem = window_open(&cabinet.window);
    if (problem != NULL) {
        fault_set(fault, VERDICT_ERROR,
                  "cannot open a window: %s. To race without one, try --driver ai", problem);
    } else {
        if (!option_given(arguments, "no-audio") &&
            (problem = speaker_open(&cabinet.speaker,
                                    machine_fidelity(cabinet.framing.machines[0]))) != NULL)
            message_say("racing without sound: %s", problem);
        char *kept = path == NULL ? name_kept_replay(fault) : NULL;
        if (path != NULL || kept != NULL)
            record(run, arguments, path != NULL ? path : kept, &cabinet, fault);
        free(kept);
    }
    speaker_close(&cabinet.speaker);
    window_close(cabinet.window);
}

int main(int argc, char *argv[])
{
    static const char *const inputs[] = {"driver", "setup", "track", "car"};
    static run_t run;
    message_start("chicane race");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    arguments_expect_files(&arguments, 0, 0);
    const int driver = choose_driver(&arguments);
    const cabinet_t cabinet = {.tune = tune_from_options(&arguments),
                               .framing = framing_from_options(&arguments, MEDIUM_WINDOW)};
    const char *path = option_text(&arguments, "output");
    if (path != NULL && strcmp(path, "-") == 0 && option_given(&arguments, "json"))
        message_wrong_usage("--json and -o - would both write to standard output");
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        option_protect_input(&arguments, "output", option_text(&arguments, inputs[i]));

    fault_t fault = {0};
    run.is_scripted = driver == DRIVER_FILE;
    if (setup_from_options(&run.setup, &arguments,
                           driver == DRIVER_LIVE ? (uint32_t)time(NULL) % 100000 : 0, &fault) &&
        (!run.is_scripted || script_load(&run.script, option_text(&arguments, "driver"),
                                         run.setup.event.cars, &fault))) {
        run.last_tick = (ticks_t)option_number(&arguments, "ticks", 0, MAX_TICKS,
                                               run.is_scripted ? run.script.last_tick : MAX_TICKS);
        if (driver == DRIVER_LIVE)
            record_live(&run, &arguments, cabinet, &fault);
        else
            record(&run, &arguments, path, NULL, &fault);
    }
    script_free(&run.script);
    track_free(&run.setup.track);
    return message_finish(message_report(&fault, VERDICT_OK));
}
