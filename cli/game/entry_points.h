/* All that the tools ask of a window. A build without SDL2 has these from absent.c. */
#ifndef CLI_GAME_ENTRY_POINTS_H
#define CLI_GAME_ENTRY_POINTS_H

#include "cli/options/options.h"
#include "formats/shots/frame_names.h"
#include "lib/ghosts/ghost_set.h"
#include "lib/playback/playback.h"
#include "lib/race/session.h"

void window_play(const arguments_t *arguments, playback_t *playback, const ghost_set_t *ghosts,
                 subject_t subject, fault_t *fault);

/* From the title screen, unless the options name a race. `session` starts as zeros. */
void window_race(const arguments_t *arguments, const race_settings_t *settings,
                 race_session_t *session, fault_t *fault);

/* For the arguments of `track edit`. */
void window_edit(const arguments_t *arguments, fault_t *fault);

/* Prints each device, and each control that moves, until a signal comes. */
void window_watch_devices(const arguments_t *arguments, fault_t *fault);

#endif
