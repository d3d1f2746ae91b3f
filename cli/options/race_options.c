#include "cli/options/race_options.h"

#include "cli/options/ghost_options.h"
#include "cli/output/interrupt.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "engine/math/units.h"
#include "formats/builtin/builtin.h"
#include "formats/io/file_paths.h"
#include "formats/io/user_text.h"
#include "formats/replay/setup_codec.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

const option_t setup_options[] = {
    {"track", 0, "NAME|FILE", "the track; " DEFAULT_TRACK " by default"},
    {"mode", 0, "MODE", "arcade, trial or continuous"},
    {"stage", 0, "N|NAME", "the stage to lap or to start on, from 1"},
    {"laps", 0, "N", "laps of a time trial; 3, or 1 of a stunt track; 0 for no end"},
    {"difficulty", 0, "LEVEL", "easy, normal (the default), hard or hardest"},
    {"car", 0, "NAME|FILE", "the car; " DEFAULT_CAR " by default; repeat it for each player"},
    {"rivals", 0, "N", "AI cars to race against, up to 7"},
    {"traffic", 0, "N", "traffic cars at one time, up to 8"},
    {"seed", 0, "N", "varies the traffic and the AI"},
    {"setup", 0, "REPLAY", "copy the whole setup from a replay"},
    {0},
};

const option_t seat_options[] = {
    {"players", 0, "N", "2 splits the window; up to 8 without one"},
    {"gears", 0, "KIND", "auto (the default) or manual"},
    {"name", 0, "TEXT", "the driver's name, kept in the replay"},
    {"resume", 0, "REPLAY", "take over a replay's race"},
    {"at", 0, "TIME", "where to take over: 12.5, 1:02.5 or t750; by default its end"},
    {0},
};

const char *const gearbox_names[] = {"auto", "manual", NULL};

driver_t driver_from_options(const arguments_t *arguments)
{
    static const char *const names[] = {"live", "ai", "classic-ai", "amateur-ai", "pipe", NULL};
    const char *text = option_text(arguments, "driver");
    const int driver = text != NULL ? text_find_name(names, text) : DRIVER_LIVE;
    if (driver == DRIVER_FILE && strcmp(text, "-") != 0 && access(text, F_OK) != 0)
        usage_error("%s: no such file, and no driver; those are %s", text, text_list(names).text);
    return (driver_t)driver;
}

static void check_options(const arguments_t *arguments)
{
    static const char *const settled[] = {"setup",  "gears",   "track",      "mode",
                                          "stage",  "laps",    "difficulty", "car",
                                          "rivals", "traffic", "seed",       NULL};
    option_limit_repeats(arguments, "setup", 1, NULL);
    option_excludes(arguments, "resume", settled);
    option_excludes(arguments, "setup", settled + 2);
    if (option_given(arguments, "at") && !option_given(arguments, "resume"))
        usage_error("--at is only for --resume");
    for (size_t i = 0; i < option_count(arguments, "name"); i++) {
        const char *name = option_nth(arguments, "name", i);
        if (strlen(name) > MAX_NAME_BYTES || !text_is_utf8(name))
            usage_error("--name must be UTF-8 text of at most %d bytes", MAX_NAME_BYTES);
    }
}

static race_request_t request_from_options(const arguments_t *arguments)
{
    race_request_t request = {
        .track = option_text(arguments, "track"),
        .notify = message_say,
        .stage = option_text(arguments, "stage"),
        .mode = option_choice(arguments, "mode", mode_names, USUAL),
        .laps = (int32_t)option_number(arguments, "laps", 0, MAX_LAPS, USUAL),
        .difficulty = option_choice(arguments, "difficulty", difficulty_names, USUAL),
        .traffic = (int32_t)option_number(arguments, "traffic", 0, MAX_TRAFFIC, USUAL),
        .players = (int32_t)option_number(arguments, "players", 1, MAX_CARS, USUAL),
        .rivals = (int32_t)option_number(arguments, "rivals", 0, MAX_CARS - 1, 0),
        .seed = (uint32_t)option_number(arguments, "seed", 0, UINT32_MAX, 0),
    };
    for (size_t i = 0; i < MAX_CARS; i++) {
        const char *gears = option_nth(arguments, "gears", i);
        request.seats[i] = (player_request_t){
            option_nth(arguments, "car", i), option_nth(arguments, "name", i),
            gears != NULL ? option_parse_choice("gears", gears, gearbox_names) : USUAL};
    }
    return request;
}

race_settings_t race_settings_from_options(const arguments_t *arguments)
{
    check_options(arguments);
    const bool resumes = option_given(arguments, "resume");
    return (race_settings_t){
        .request = request_from_options(arguments),
        .setup_path = option_text(arguments, resumes ? "resume" : "setup"),
        .resumes = resumes,
        .resume_tick = option_time(arguments, "at", USUAL),
        .ghosts = ghost_list_from_options(arguments),
        .join = {option_text(arguments, "connect"), option_text(arguments, "password"),
                 option_given(arguments, "spectate")},
        .driver = driver_from_options(arguments),
        .script_path = option_text(arguments, "driver"),
        .last_tick = (ticks_t)option_number(arguments, "ticks", 0, MAX_TICKS, USUAL),
        .is_realtime = option_given(arguments, "realtime"),
        .keeps_best = option_given(arguments, "keep-best"),
        .is_lean = option_given(arguments, "lean"),
        .replay_path = option_text(arguments, "output"),
        .telemetry_path = option_text(arguments, "telemetry"),
        .replay_flags = option_output_flags(arguments),
        .telemetry_flags = option_output_flags(arguments),
        .say = message_say,
        .must_stop = interrupt_has_come,
        .report_result = option_given(arguments, "json") ? race_result_print_json : race_result_say,
    };
}

void race_check_seat_options(const arguments_t *arguments, int32_t players)
{
    static const char *const names[] = {"car", "name", "gears"};
    char why[64];
    snprintf(why, sizeof why, "the race has %d player%s here", (int)players,
             players != 1 ? "s" : "");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        option_limit_repeats(arguments, names[i], (size_t)players, why);
    if (players > 1)
        option_limit_repeats(arguments, "driver", 1,
                             "one drives for all; an inputs file can have a car column");
}

bool race_plan_from_options(race_session_t *session, const race_settings_t *settings,
                            const arguments_t *arguments, fault_t *fault)
{
    const bool ok = race_session_plan(session, settings, fault);
    if (ok && settings->join.address == NULL)
        race_check_seat_options(arguments,
                                session->setup.has_owner ? 1 : session->setup.event.players);
    return ok;
}

const option_t recording_options[] = {
    {"ticks", 0, "N", "stop after this many ticks; there are 60 a second"},
    {"lean", 0, NULL, "record only inputs and hashes, for a small file"},
    {"output", 'o', "FILE", "the replay to write"},
    OPTION_FORCE,
    {"json", 0, NULL, "print what 'replay info --json' would"},
    {"telemetry", 0, "FILE", "write JSON Lines as the race is run; - is standard output"},
    {0},
};

static void protect_inputs(const arguments_t *arguments)
{
    static const char *const inputs[] = {"driver", "setup", "resume", "track", "car", "settings"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        for (size_t n = 0; n < option_count(arguments, inputs[i]); n++) {
            option_protect_input(arguments, "output", option_nth(arguments, inputs[i], n));
            option_protect_input(arguments, "telemetry", option_nth(arguments, inputs[i], n));
        }
    }
}

void recording_check_options(const arguments_t *arguments, bool is_piped)
{
    const char *path = option_text(arguments, "output");
    const char *telemetry = option_text(arguments, "telemetry");
    const bool replay_streams = path != NULL && strcmp(path, "-") == 0;
    const bool telemetry_streams = telemetry != NULL && strcmp(telemetry, "-") == 0;
    if (replay_streams && option_given(arguments, "json"))
        usage_error("--json and -o - would both write to standard output");
    /* The race goes on if the telemetry's reader leaves. */
    if (telemetry != NULL)
        signal(SIGPIPE, SIG_IGN);
    if (telemetry_streams && option_given(arguments, "json"))
        usage_error("--json and --telemetry - would both write to standard output");
    if (replay_streams + telemetry_streams + is_piped > 1)
        usage_error("only one of -o -, --telemetry - and --driver pipe can have standard output");
    if (path != NULL && telemetry != NULL && strcmp(path, telemetry) == 0)
        usage_error("-o and --telemetry name the same file");
    if (telemetry != NULL && path_has_extension(telemetry, ".csv"))
        usage_error("%s: live telemetry is JSON Lines; for CSV, see 'chicane export'", telemetry);
    protect_inputs(arguments);
    if (is_piped) {
        option_protect_input(arguments, "output", "-");
        option_protect_input(arguments, "telemetry", "-");
    }
}
