/* Plays a replay in the window. */
#ifndef CLI_GAME_REPLAY_SCREEN_H
#define CLI_GAME_REPLAY_SCREEN_H

#include "cli/common/deck.h"
#include "cli/game/game_session.h"

/* Returns when the user leaves. The ghosts are those of the game's viewport. */
void replay_screen_run(game_session_t *game, deck_t *playback, int32_t car);

#endif
