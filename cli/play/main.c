/* `chicane replay play`, apart so that the other commands need not load SDL. */
#include "cli/game/entry_points.h"
#include "cli/options/clip_options.h"
#include "cli/options/media_options.h"
#include "cli/options/shot_options.h"
#include "cli/options/staging_options.h"
#include "cli/options/window_options.h"
#include "cli/output/message.h"
#include "cli/output/progress.h"

#include <string.h>
#include <unistd.h>

/* Before a window opens. A list that is not there yet is made when a shot is added. */
static bool check_shots(const arguments_t *arguments, const render_settings_t *render,
                        const playback_t *playback, const ghost_set_t *ghosts, fault_t *fault)
{
    const char *path = option_text(arguments, "shots");
    if (path != NULL && access(path, F_OK) != 0) {
        message_say("%s: is new, and will be written when a shot is added", path);
        return true;
    }
    shot_list_t list;
    film_t film = {0};
    const bool ok =
        shot_list_from_options(&list, arguments, render, REAL_TIME_SPEED, fault) &&
        (path == NULL || film_open(&film, &(film_source_t){&list, playback, ghosts, render},
                                   TICKS_PER_SECOND, 1, fault));
    film_close(&film);
    shot_list_free(&list);
    return ok;
}

int main(int argc, char *argv[])
{
    message_start("chicane replay");
    const arguments_t arguments = arguments_parse(&play_manual, argc, argv);
    arguments_expect_files(&arguments, 1, 1);
    const char *shots = option_text(&arguments, "shots");
    if (shots != NULL && (strcmp(shots, "-") == 0 || *shots == '\0'))
        usage_error("--shots needs a file, which shots can be added to");
    if (shots != NULL && access(shots, F_OK) == 0)
        option_excludes(&arguments, "shots", (const char *[]){"from", NULL});
    const race_time_t from = race_time_from_option(&arguments, "from", 0, false);
    subject_t subject = subject_from_options(&arguments);
    render_settings_t render = render_settings_from_options(&arguments, MEDIUM_WINDOW);
    render.followed_ghost = subject.ghost;
    fault_t fault = {0};
    playback_t playback = {0};
    staging_t staging;
    clip_range_t range = {.to = CLIP_NO_END, .car = subject.car, .step = 1};
    progress_t progress = progress_start("ticks", 0);
    if (staging_open_from_options(&staging, &arguments, &range, &fault) &&
        playback_read(&playback, staging.series->replay, progress_listener(&progress), &fault) &&
        replay_resolve_car(playback.replay, &range.car, &fault) &&
        render_settings_check_ghost(&render, &staging.ghosts, &fault) &&
        check_shots(&arguments, &render, &playback, &staging.ghosts, &fault)) {
        subject.car = range.car;
        playback_seek(&playback, (double)race_time_tick(from, playback.last_tick));
        window_play(&arguments, &playback, &staging.ghosts, subject, &fault);
    }
    state_cache_free(playback.states);
    staging_close(&staging);
    return message_finish(message_report(&fault, VERDICT_OK));
}
