/* The editor's files in a window: opening one, Save As, and the offer of unsaved work. */
#ifndef CLI_GAME_EDITOR_FILES_H
#define CLI_GAME_EDITOR_FILES_H

#include "cli/game/game_session.h"
#include "lib/editor/editor.h"

/* For each frame, and before a test drive. It writes only what has changed since the last call. */
void editor_files_keep_unsaved(game_session_t *game, editor_t *editor);

/* Asks for a file, and saves to it. Returns false if the user gives up. */
bool editor_files_save_as(game_session_t *game, editor_t *editor);

/* If work was left unsaved on any track, offers it, and runs the editor if it is wanted. Returns
 * that track's path, to be freed; or NULL. */
char *editor_files_offer_unsaved(game_session_t *game, fault_t *fault);

#endif
