/* The screens of a window. Each runs until the user leaves it, and returns their choice. */
#ifndef CLI_GAME_SCREENS_H
#define CLI_GAME_SCREENS_H

#include "cli/game/game_session.h"
#include "cli/game/race_menu_page.h"
#include "cli/game/widgets.h"
#include "lib/editor/editor.h"
#include "lib/net/client_connection.h"
#include "lib/playback/playback.h"

/* Drives a begun session. MENU_NONE means that it is over; `is_intact` that no step failed. */
menu_command_t race_screen_run(game_session_t *game, race_session_t *session, bool *is_intact);

/* Waits for a server's race, and drives or watches it. `public_address` is where others can join,
 * if the server is this program's own; or else NULL. */
void online_screen_run(game_session_t *game, connection_t *connection, const char *public_address);

typedef struct {
    const race_session_t *session; /* which has ended */
    int32_t car;
    bool can_restart, can_watch;
} race_outcome_t;

menu_command_t results_screen_run(game_session_t *game, const race_outcome_t *outcome);

typedef struct menu menu_t;

/* The settings must outlive it. */
menu_t *menu_open(const race_settings_t *given, const game_session_t *game);
void menu_close(menu_t *menu);

/* Shows the title and the menu, with any problem of the last selection. Returns NULL to quit. */
const menu_selection_t *menu_run(menu_t *menu, game_session_t *game, const fault_t *problem);

/* Makes one of the user's tracks the chosen one, though it be new. */
void menu_choose_track(menu_t *menu, const char *path);

/* Plays a replay. The ghosts are those of the game's viewport. */
void replay_screen_run(game_session_t *game, playback_t *playback, int32_t car);

/* Edits a track, or if that is NULL a new one of a kind. What is not the user's own YAML is copied
 * among their tracks. Returns the file's path, to be freed; or NULL. */
char *editor_screen_run_for_menu(game_session_t *game, const char *track, const char *kind,
                                 fault_t *fault);

/* The map of the track, at the top right. */
void editor_minimap_show(overlay_t *overlay, const bytes_t *plan);

#endif
