#include "cli/options/recording_options.h"

#include "cli/output/message.h"
#include "engine/math/units.h"
#include "formats/io/input.h"

#include <signal.h>
#include <string.h>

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
        message_wrong_usage("--json and -o - would both write to standard output");
    /* The race goes on if the telemetry's reader leaves. */
    if (telemetry != NULL)
        signal(SIGPIPE, SIG_IGN);
    if (telemetry_streams && option_given(arguments, "json"))
        message_wrong_usage("--json and --telemetry - would both write to standard output");
    if (replay_streams + telemetry_streams + is_piped > 1)
        message_wrong_usage(
            "only one of -o -, --telemetry - and --driver pipe can have standard output");
    if (path != NULL && telemetry != NULL && strcmp(path, telemetry) == 0)
        message_wrong_usage("-o and --telemetry name the same file");
    if (telemetry != NULL && path_has_extension(telemetry, ".csv"))
        message_wrong_usage("%s: live telemetry is JSON Lines; for CSV, see 'chicane export'",
                            telemetry);
    protect_inputs(arguments);
    if (is_piped) {
        option_protect_input(arguments, "output", "-");
        option_protect_input(arguments, "telemetry", "-");
    }
}
