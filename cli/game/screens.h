/* The screens of a window. Each runs until the user leaves it, and returns their choice. */
#ifndef CLI_GAME_SCREENS_H
#define CLI_GAME_SCREENS_H

#include "cli/game/demo_race.h"
#include "cli/game/race_menu_page.h"
#include "cli/game/widgets.h"
#include "lib/editor/editor.h"
#include "lib/net/client_connection.h"
#include "lib/playback/playback.h"

/* Drives a begun session. MENU_NONE means that it is over; `is_intact` that no step failed. */
menu_command_t race_screen_run(game_session_t *game, race_session_t *session, bool *is_intact);

/* Lets the person drive on from a tick of a replay, against its ghost, until they leave. */
void race_take_over(game_session_t *game, const char *path, ticks_t tick, fault_t *fault);

/* Waits for a server's race, and drives or watches it. `public_address` is where others can join,
 * if the server is this program's own; or else NULL. */
void online_screen_run(game_session_t *game, connection_t *connection, const char *public_address);

typedef struct {
    race_session_t *session; /* which has ended */
    int32_t car;
    bool can_restart;
    const char *replay_path; /* where it is kept; or NULL */
} race_outcome_t;

/* `asks_name` for a high score that the race has set. */
menu_command_t results_screen_run(game_session_t *game, const race_outcome_t *outcome,
                                  bool asks_name);

/* Every track's records, from that of the page's choice, over the demo. */
void records_screen_run(game_session_t *game, demo_race_t *demo, const menu_page_t *page);

/* Over a paused race; or if that is NULL, over one of its own. */
void options_screen_run(game_session_t *game, const frame_spec_t *paused);

typedef struct menu menu_t;

/* The settings must outlive it. */
menu_t *menu_open(const race_settings_t *given, const game_session_t *game);
void menu_close(menu_t *menu);

/* Shows the title and the menu, with any problem of the last selection. Returns NULL to quit. */
const menu_selection_t *menu_run(menu_t *menu, game_session_t *game, const fault_t *problem);

/* Has the menu say where a race has been kept. */
void menu_note_kept_race(menu_t *menu, const char *path);

/* Makes one of the user's tracks the chosen one, though it be new. */
void menu_choose_track(menu_t *menu, const char *path);

/* Plays a replay. The ghosts are those of the game's viewport. */
void replay_screen_run(game_session_t *game, playback_t *playback, int32_t car);

/* The same for a file. Returns whether it could be played. */
bool replay_file_watch(game_session_t *game, const char *path, fault_t *fault);

/* Until the user leaves, or closes the window. */
void editor_screen_run(game_session_t *game, editor_t *editor);

/* Edits a track, or if that is NULL a new one of a kind. What is not the user's own YAML is copied
 * among their tracks. Returns the file's path, to be freed; or NULL. */
char *editor_screen_run_for_menu(game_session_t *game, const char *track, const char *kind,
                                 fault_t *fault);

#endif
