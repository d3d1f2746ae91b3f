/* The page of the options where one device's controls are changed, by working them. */
#ifndef CLI_GAME_BINDINGS_PAGE_H
#define CLI_GAME_BINDINGS_PAGE_H

#include "cli/game/game_session.h"
#include "lib/controls/control_capture.h"
#include "lib/ui/dialog.h"

typedef struct {
    game_session_t *game;
    bindings_t *bindings; /* in the game's settings */
    int32_t device_id;    /* or KEYBOARD_ID */
    char device_name[MAX_NAME_BYTES + 1];
    list_t list;
    int32_t slot; /* of the cursor, in its row */
    control_capture_t capture;
    dialog_t dialog;
    char message[256]; /* about the last change */
    bool has_conflict;
} bindings_page_t;

enum { KEYBOARD_ID = -1 };

void bindings_page_open_keys(bindings_page_t *page, game_session_t *game, int32_t seat);
void bindings_page_open_device(bindings_page_t *page, game_session_t *game,
                               const device_info_t *device);

/* Changes the game's settings, and does not save them. Returns false when the page is left. */
bool bindings_page_handle(bindings_page_t *page, input_event_t *event);

void bindings_page_show(bindings_page_t *page);

#endif
