/* `chicane replay play`, apart so that the other commands need not load SDL. */
#include "cli/game/entry_points.h"
#include "cli/options/ghost_options.h"
#include "cli/options/window_options.h"
#include "cli/output/message.h"
#include "cli/output/progress.h"

int main(int argc, char *argv[])
{
    message_start("chicane replay");
    const arguments_t arguments = arguments_parse(&play_manual, argc, argv);
    arguments_expect_files(&arguments, 1, 1);
    option_limit_repeats(&arguments, "follow", 1, NULL);
    const int64_t from = option_time(&arguments, "from", 0);
    int32_t car = (int32_t)option_number(&arguments, "follow", 0, MAX_CARS - 1, OWN_CAR);
    fault_t fault = {0};
    playback_t playback;
    ghost_set_t ghosts = {0};
    if (playback_open_with_progress(&playback, arguments.operands[0], &fault) &&
        replay_resolve_car(playback.replay, &car, &fault) &&
        ghost_set_from_options(&ghosts, &arguments, &playback.replay->setup, &fault)) {
        playback_seek(&playback, (double)from);
        window_play(&arguments, &playback, &ghosts, car, &fault);
    }
    ghost_set_free(&ghosts);
    playback_close(&playback);
    return message_finish(message_report(&fault, VERDICT_OK));
}
