/* The first page of the menu. */
#ifndef CLI_GAME_TITLE_PAGE_H
#define CLI_GAME_TITLE_PAGE_H

#include "cli/game/race_menu_page.h"
#include "lib/ui/list.h"

/* The activities come before these. */
enum { TITLE_RECORDS = MENU_ACTIVITY_REPLAYS + 1, TITLE_OPTIONS, TITLE_QUIT, TITLE_ENTRY_COUNT };

extern const char *const title_entries[TITLE_ENTRY_COUNT];

void title_page_show(overlay_t *overlay, list_t *entries);

#endif
