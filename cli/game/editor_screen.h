/* The track editor in a window. */
#ifndef CLI_GAME_EDITOR_SCREEN_H
#define CLI_GAME_EDITOR_SCREEN_H

#include "cli/game/game_session.h"
#include "lib/editor/editor.h"

/* Edits a track, or if that is NULL a new one of a kind. What is not the user's own YAML is copied
 * among their tracks. Returns the file's path, to be freed; or NULL. */
char *editor_screen_run_for_menu(game_session_t *game, const char *track, const char *kind,
                                 fault_t *fault);

/* The map of the track, at the top right. */
void editor_minimap_show(overlay_t *overlay, const bytes_t *plan);

#endif
