/* Names the controls of actions, as they are now bound, and shows those of a screen. */
#ifndef CLI_GAME_HELP_PAGE_H
#define CLI_GAME_HELP_PAGE_H

#include "cli/game/game_session.h"

/* It is empty if there is nothing to press. */
typedef struct {
    char text[256];
} help_text_t;

/* At most so many keys for each action, as in "Left/Right, A/D". */
help_text_t help_keys(const game_session_t *game, const bindings_t *keys, const help_line_t *line,
                      size_t most);

/* The first control for each action, on the first of a seat's devices that has any. */
help_text_t help_device_controls(const game_session_t *game, int32_t seat, const help_line_t *line);

/* The first key of one of player 1's actions, for a hint. */
help_text_t help_key_name(const game_session_t *game, action_t action);

/* Opens or closes the page. Returns whether it has taken the event from the screen. */
bool help_page_handle(game_session_t *game, const input_event_t *event);

/* The page if it is open, or else a hint that there is one. */
void help_page_show(game_session_t *game);

#endif
