#include "cli/game/entry_points.h"
#include "cli/options/ghost_options.h"
#include "cli/options/media_options.h"
#include "cli/options/race_options.h"
#include "cli/options/window_options.h"
#include "cli/output/interrupt.h"
#include "cli/output/message.h"
#include "cli/output/progress.h"
#include "lib/net/client_connection.h"

#include <signal.h>
#include <string.h>

static const option_t options[] = {
    {"driver", 0, "WHO", "live (default), ai, classic-ai, amateur-ai, pipe or a CSV"},
    {"realtime", 0, NULL, "run a headless race at its true speed"},
    {"keep-best", 0, NULL, "let a headless race count for personal bests and high scores"},
    {"devices", 0, NULL, "check the settings, and name pads' and wheels' controls"},
    {0},
};

static const manual_t manual = {
    "chicane race [OPTION]...",
    "Drive a race in a window, or let the AI, a program or an inputs file drive, and record it.\n\n"
    "Keys: arrows or WASD drive, X and Z shift, R resets the car, Backspace restarts,\n"
    "V changes the view, F6 rewinds, Esc pauses, and F1 shows all the keys.",
    {setup_options, seat_options, options, connection_options, recording_options, ghost_options,
     model_options, sound_options, window_options},
    "  chicane race\n"
    "  chicane race --driver ai --seed 7 --rivals 3 -o rivals.replay\n"
    "  chicane race --driver ai --mode trial --stage 'Frost Pass' --laps 2 --json\n"
    "  chicane race --resume rivals.replay --at 1:30 --driver classic-ai -o what-if.replay\n",
};

static void check_usage(const arguments_t *arguments, driver_t driver)
{
    arguments_expect_files(arguments, 0, 0);
    recording_check_options(arguments, driver == DRIVER_PIPE);
    connection_check_options(arguments);
    /* A mistyped name is said first, being the more likely mistake. */
    render_settings_from_options(arguments, MEDIUM_WINDOW);
    tune_from_options(arguments);
    for (size_t i = 0; option_given(arguments, "devices") && i < arguments->given_count; i++) {
        const char *name = arguments->given[i].name;
        if (strcmp(name, "devices") != 0 && strcmp(name, "settings") != 0)
            usage_error("--devices runs no race, so --%s cannot go with it", name);
    }
    if (driver != DRIVER_LIVE) {
        static const char use[] = "a race in a window";
        option_list_only_for(arguments, model_options, use);
        option_list_only_for(arguments, window_options, use);
        options_only_for(arguments, (const char *[]){"tune", NULL}, use);
    }
}

/* What a bot that has left did not read is no fault. */
static bool discard_output(void)
{
    return freopen("/dev/null", "w", stdout) != NULL;
}

static void drive_here(headless_driver_t *headless)
{
    race_session_t *session = headless->session;
    if (!race_session_begin(session, headless->fault))
        return;
    progress_t progress = progress_start("ticks", 0);
    const bool is_intact = headless_drive(headless, progress_listener(&progress));
    const bool can_print =
        session->settings.driver != DRIVER_PIPE || !ferror(stdout) || discard_output();
    race_session_end(session, is_intact && can_print, headless->fault);
}

static void drive_on_server(headless_driver_t *headless)
{
    join_settings_t *join = &headless->session->settings.join;
    join->password = password_or_default(join->password);
    connection_t *connection = connection_open(headless->session, headless->fault);
    if (connection != NULL && !headless_client_drive(headless, connection))
        discard_output();
    connection_close(connection);
}

static void race_headless(const arguments_t *arguments, const race_settings_t *settings,
                          race_session_t *session, fault_t *fault)
{
    headless_driver_t headless = {session, {stdout, stdin, interrupt_thread}, .fault = fault};
    ghost_set_t ghosts = {0};
    /* Nobody sees the ghosts, but one that cannot be used is still an error. */
    const bool is_ready = race_plan_from_options(session, settings, arguments, fault) &&
                          ghost_set_from_session(&ghosts, session, fault);
    ghost_set_free(&ghosts);
    if (!is_ready || !race_session_open_telemetry(session, fault))
        return;
    interrupt_catch(settings->driver == DRIVER_PIPE);
    (settings->join.address != NULL ? drive_on_server : drive_here)(&headless);
}

int main(int argc, char *argv[])
{
    static race_session_t session;
    message_start("chicane race");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    const driver_t driver = driver_from_options(&arguments);
    check_usage(&arguments, driver);
    const race_settings_t settings = race_settings_from_options(&arguments);
    const char *path = settings.replay_path;
    if (driver == DRIVER_PIPE)
        signal(SIGPIPE, SIG_IGN);

    fault_t fault = {0};
    if (option_given(&arguments, "devices"))
        window_watch_devices(&arguments, &fault);
    else if (path == NULL || output_is_free(path, settings.replay_flags, &fault))
        (driver == DRIVER_LIVE ? window_race : race_headless)(&arguments, &settings, &session,
                                                              &fault);
    race_session_close_telemetry(&session, &fault);
    race_session_free(&session);
    return message_finish(message_report(&fault, VERDICT_OK));
}
