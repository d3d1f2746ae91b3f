/* Stands in for the rest of this folder in a build without SDL2. */
#include "cli/game/entry_points.h"

static void refuse(fault_t *fault)
{
    fault_set(
        fault, VERDICT_ERROR,
        "cannot open a window: this build has no SDL2; install libsdl2-dev, then build again");
}

void window_play(const arguments_t *arguments, playback_t *playback, const ghost_set_t *ghosts,
                 subject_t subject, fault_t *fault)
{
    (void)arguments;
    (void)playback;
    (void)ghosts;
    (void)subject;
    refuse(fault);
}

void window_race(const arguments_t *arguments, const race_settings_t *settings,
                 race_session_t *session, fault_t *fault)
{
    (void)arguments;
    (void)settings;
    (void)session;
    refuse(fault);
}

void window_edit(const arguments_t *arguments, fault_t *fault)
{
    (void)arguments;
    refuse(fault);
}

void window_watch_devices(const arguments_t *arguments, fault_t *fault)
{
    (void)arguments;
    refuse(fault);
}
