#include "cli/common/ghost_options.h"
#include "cli/common/message.h"
#include "cli/common/picture_options.h"
#include "cli/common/sound_options.h"
#include "cli/common/window_options.h"
#include "cli/net/connection.h"
#include "cli/race/headless.h"
#include "cli/racing/recording_options.h"
#include "cli/racing/setup_options.h"
#include "cli/window/entries.h"

#include <string.h>

static const option_t options[] = {
    {"driver", 0, "WHO", "live (the default), ai, classic-ai, pipe or an inputs CSV"},
    {"realtime", 0, NULL, "run a headless race at its true speed"},
    {"keep-best", 0, NULL, "let a headless race count for personal bests and high scores"},
    {"devices", 0, NULL, "check the settings, and name pads' and wheels' controls"},
    {0},
};

static const manual_t manual = {
    "chicane race [OPTION]...",
    "Drive a race in a window, or let the AI, a program or an inputs file drive, and record it.\n\n"
    "Keys: arrows or WASD drive, X and Z shift, R resets the car, Backspace restarts,\n"
    "V changes the view, P pauses, F11 is full screen, and Esc or Q quits.",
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
    framing_from_options(arguments, MEDIUM_WINDOW);
    tune_from_options(arguments);
    for (size_t i = 0; option_given(arguments, "devices") && i < arguments->given_count; i++) {
        const char *name = arguments->given[i].name;
        if (strcmp(name, "devices") != 0 && strcmp(name, "settings") != 0)
            message_wrong_usage("--devices runs no race, so --%s cannot go with it", name);
    }
    if (driver != DRIVER_LIVE) {
        static const char use[] = "a race in a window";
        option_list_only_for(arguments, model_options, use);
        option_list_only_for(arguments, window_options, use);
        options_only_for(arguments, (const char *[]){"tune", NULL}, use);
    }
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
        (driver == DRIVER_LIVE ? window_race : headless_race)(&arguments, &run, &fault);
    run_close_feed(&run, &fault);
    run_free(&run);
    return message_finish(message_report(&fault, VERDICT_OK));
}
