/* Plays a replay in the window. */
#ifndef CLI_GAME_REPLAY_SCREEN_H
#define CLI_GAME_REPLAY_SCREEN_H

#include "cli/game/game_session.h"
#include "lib/playback/playback.h"

/* Returns when the user leaves. The ghosts are those of the game's viewport. */
void replay_screen_run(game_session_t *game, playback_t *playback, int32_t car);

#endif
