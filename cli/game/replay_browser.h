/* The kept races and the bests, to watch, race against, rename, export and delete. */
#ifndef CLI_GAME_REPLAY_BROWSER_H
#define CLI_GAME_REPLAY_BROWSER_H

#include "cli/game/demo_race.h"

/* It outlasts its screen, as an export may. */
typedef struct replay_browser replay_browser_t;

replay_browser_t *replay_browser_open(void);

/* Waits for any export. */
void replay_browser_close(replay_browser_t *browser);

/* Shows it over the demo, with any problem of the last race. Returns the path of a replay to race
 * against, which lasts until it is next run; or NULL. */
const char *replay_browser_run(replay_browser_t *browser, game_session_t *game, demo_race_t *demo,
                               const fault_t *problem);

/* Says so if an export has ended. */
void replay_browser_check_export(replay_browser_t *browser, game_session_t *game);

#endif
