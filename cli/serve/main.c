#include "cli/options/race_options.h"
#include "cli/output/interrupt.h"
#include "cli/output/message.h"
#include "lib/net/server.h"

static const manual_t manual = {
    "chicane serve [OPTION]...",
    "Referee one race between clients on a network, and record it.\n\n"
    "Each player joins with 'chicane race --connect ADDRESS:PORT'. The race starts when all are\n"
    "there. Ctrl-C ends it early, and keeps the replay.",
    {server_options, setup_options, recording_options},
    "  chicane serve --listen 127.0.0.1:24444 --players 1 --ticks 120 -o served.replay &\n"
    "  chicane race --connect 127.0.0.1:24444 --driver ai -o mine.replay\n"
    "  chicane diff served.replay mine.replay\n",
};

int main(int argc, char *argv[])
{
    static race_session_t session;
    message_start("chicane serve");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    arguments_expect_files(&arguments, 0, 0);
    recording_check_options(&arguments, false);
    const server_settings_t settings = {
        option_text(&arguments, "listen"), password_or_default(option_text(&arguments, "password")),
        (ticks_t)option_time(&arguments, "cut-off", DEFAULT_CUT_OFF_TICKS)};
    const ticks_t last_tick =
        (ticks_t)option_number(&arguments, "ticks", 0, MAX_SERVED_TICKS, USUAL);
    race_settings_t race = race_settings_from_options(&arguments);
    race.last_tick = last_tick;
    server_adapt_race(&race);
    interrupt_catch(false);

    fault_t fault = {0};
    server_t *server = NULL;
    if ((race.replay_path == NULL || output_is_free(race.replay_path, race.replay_flags, &fault)) &&
        race_plan_from_options(&session, &race, &arguments, &fault))
        server = server_open(&session, &settings, &fault);
    if (server != NULL)
        server_run(server);
    server_close(server);
    race_session_close_telemetry(&session, &fault);
    race_session_free(&session);
    return message_finish(message_report(&fault, VERDICT_OK));
}
