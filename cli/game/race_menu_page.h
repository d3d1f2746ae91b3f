/* The rows of the menu's second page, which fill the same settings as a command line does. */
#ifndef CLI_GAME_RACE_MENU_PAGE_H
#define CLI_GAME_RACE_MENU_PAGE_H

#include "formats/settings/settings_file.h"
#include "lib/editor/panel_row.h"
#include "lib/net/server.h"
#include "lib/race/content_list.h"

typedef enum {
    MENU_ACTIVITY_RACE,
    MENU_ACTIVITY_SPLIT,
    MENU_ACTIVITY_HOST,
    MENU_ACTIVITY_JOIN,
    MENU_ACTIVITY_BUILD,
    MENU_ACTIVITY_REPLAYS, /* as a selection, a race against one */
} menu_activity_t;

typedef enum {
    ROW_START,
    ROW_EDITED_TRACK,
    ROW_ADDRESS,
    ROW_ROLE,
    ROW_MODE,
    ROW_TRACK,
    ROW_STAGE,
    ROW_LAPS,
    ROW_CAR,
    ROW_GEARS,
    ROW_SECOND_CAR,
    ROW_SECOND_GEARS,
    ROW_DIFFICULTY,
    ROW_RIVALS,
    ROW_GHOST,
    ROW_PLAYERS,
    ROW_INTERFACE,
    ROW_PORT,
    ROW_NAME,
    ROW_PASSWORD,
    ROW_TUNE,
    ROW_COUNT
} menu_row_t;

typedef struct {
    menu_activity_t activity;
    int32_t choices[ROW_COUNT];
    char texts[ROW_COUNT][MAX_NAME_BYTES + 1]; /* typed, or for a selection to point to */
    content_list_t tracks, cars;
    /* The chosen track may allow less than the choices ask, which are kept for the next. */
    bool has_only_trials, has_one_lap;
} menu_page_t;

/* What has been chosen. It points into the page. */
typedef struct {
    menu_activity_t activity;
    race_settings_t race;       /* to build a track, its request has the one to edit, */
    const char *new_track_kind; /* or else this is "stunt" or "road" */
    race_request_t hosted_race;
    server_settings_t server;
} menu_selection_t;

void menu_page_open(menu_page_t *page, const settings_t *settings, int32_t tune);
void menu_page_close(menu_page_t *page);

/* The name and the gears. */
void menu_page_take_settings(menu_page_t *page, const settings_t *settings);

void menu_page_set_activity(menu_page_t *page, menu_activity_t activity);
void menu_page_choose_track(menu_page_t *page, const char *path);

/* The built-in name or the path that a row of tracks or cars has chosen; or NULL. */
const char *menu_page_content(const menu_page_t *page, menu_row_t row);

bool menu_page_has_row(const menu_page_t *page, menu_row_t row);

/* Moves a row's choice either way, and round. `stage_count` is that of the chosen track. */
void menu_page_change_row(menu_page_t *page, menu_row_t row, int32_t way, int32_t stage_count);

/* `given` are the settings from the command line. */
void menu_page_get_selection(menu_page_t *page, menu_selection_t *selection,
                             const race_settings_t *given);

/* `setup` is that of the choices, or NULL if they make none. */
panel_row_t menu_page_line(const menu_page_t *page, menu_row_t row, const setup_t *setup);

#endif
