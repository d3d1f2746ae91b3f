/* What the window adds to a race for those who are driving it. Exports have none of it. */
#ifndef CLI_GAME_DRIVING_AIDS_H
#define CLI_GAME_DRIVING_AIDS_H

#include "cli/game/game_session.h"

/* Finds whether this person has yet to be shown how to drive. */
void driving_aids_begin(game_session_t *game);

void driving_aids_show(game_session_t *game, const frame_spec_t *spec);

#endif
