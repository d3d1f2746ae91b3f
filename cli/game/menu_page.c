#include "cli/game/menu_page.h"

#include "cli/options/race_options.h"
#include "cli/options/sound_options.h"
#include "engine/math/fixed.h"
#include "engine/sound/sound.h"
#include "formats/replay/setup_codec.h"
#include "formats/track_loader/track_file.h"

#include <string.h>

enum {
    IN_RACE = 1 << MENU_ACTIVITY_RACE,
    IN_SPLIT = 1 << MENU_ACTIVITY_SPLIT,
    IN_HOST = 1 << MENU_ACTIVITY_HOST,
    IN_JOIN = 1 << MENU_ACTIVITY_JOIN,
    IN_BUILD = 1 << MENU_ACTIVITY_BUILD,
    IN_SETUP = IN_RACE | IN_SPLIT | IN_HOST,
    NEW_TRACK_KINDS = 2, /* which come before the tracks that there are */
};

typedef struct {
    const char *label;
    panel_row_kind_t kind;
    unsigned activities;
} row_definition_t;

static const row_definition_t definitions[ROW_COUNT] = {
    [ROW_START] = {"start", PANEL_ROW_BUTTON, IN_SETUP | IN_JOIN | IN_BUILD},
    [ROW_EDITED_TRACK] = {"track", PANEL_ROW_CHOICE, IN_BUILD},
    [ROW_ADDRESS] = {"address", PANEL_ROW_TEXT, IN_JOIN},
    [ROW_ROLE] = {"join as", PANEL_ROW_CHOICE, IN_JOIN},
    [ROW_MODE] = {"mode", PANEL_ROW_CHOICE, IN_SETUP},
    [ROW_TRACK] = {"track", PANEL_ROW_CHOICE, IN_SETUP},
    [ROW_STAGE] = {"stage", PANEL_ROW_CHOICE, IN_SETUP},
    [ROW_LAPS] = {"laps", PANEL_ROW_CHOICE, IN_SETUP},
    [ROW_CAR] = {"car", PANEL_ROW_CHOICE, IN_SETUP},
    [ROW_GEARS] = {"gears", PANEL_ROW_CHOICE, IN_SETUP | IN_JOIN},
    [ROW_SECOND_CAR] = {"car 2", PANEL_ROW_CHOICE, IN_SPLIT},
    [ROW_SECOND_GEARS] = {"gears 2", PANEL_ROW_CHOICE, IN_SPLIT},
    [ROW_DIFFICULTY] = {"difficulty", PANEL_ROW_CHOICE, IN_SETUP},
    [ROW_RIVALS] = {"rivals", PANEL_ROW_CHOICE, IN_SETUP},
    [ROW_GHOST] = {"ghost", PANEL_ROW_CHOICE, IN_RACE},
    [ROW_PLAYERS] = {"players", PANEL_ROW_CHOICE, IN_HOST},
    [ROW_INTERFACE] = {"open to", PANEL_ROW_CHOICE, IN_HOST},
    [ROW_PORT] = {"port", PANEL_ROW_TEXT, IN_HOST},
    [ROW_NAME] = {"your name", PANEL_ROW_TEXT, IN_HOST | IN_JOIN},
    [ROW_PASSWORD] = {"password", PANEL_ROW_TEXT, IN_HOST | IN_JOIN},
    [ROW_TUNE] = {"tune", PANEL_ROW_CHOICE, IN_SETUP | IN_JOIN},
};

static const int32_t lap_counts[] = {1, 2, 3, 5, 10, 0};

void menu_page_open(menu_page_t *page, const settings_t *settings, int32_t tune)
{
    *page = (menu_page_t){.choices = {[ROW_GEARS] = settings->shifts_by_hand,
                                      [ROW_DIFFICULTY] = DIFFICULTY_NORMAL,
                                      [ROW_PLAYERS] = 1,
                                      [ROW_TUNE] = tune},
                          .tracks = content_list_tracks(),
                          .cars = content_list_cars()};
    snprintf(page->texts[ROW_PORT], sizeof *page->texts, "%s", strchr(DEFAULT_ADDRESS, ':') + 1);
    memcpy(page->texts[ROW_NAME], settings->name, sizeof *page->texts);
}

void menu_page_close(menu_page_t *page)
{
    content_list_free(&page->tracks);
    content_list_free(&page->cars);
}

bool menu_page_has_row(const menu_page_t *page, menu_row_t row)
{
    return (definitions[row].activities >> page->activity & 1) != 0 &&
           ((row != ROW_STAGE && row != ROW_LAPS) || page->choices[ROW_MODE] == MODE_TRIAL);
}

static int32_t most_rivals(const menu_page_t *page)
{
    if (page->activity == MENU_ACTIVITY_HOST)
        return MAX_CARS - 1 - page->choices[ROW_PLAYERS];
    return MAX_CARS - (page->activity == MENU_ACTIVITY_SPLIT ? MAX_SEATS : 1);
}

void menu_page_set_activity(menu_page_t *page, menu_activity_t activity)
{
    page->activity = activity;
    page->choices[ROW_RIVALS] = min32(page->choices[ROW_RIVALS], most_rivals(page));
}

/* A stunt track has only trials, and perhaps of only one lap. */
static void adapt_to_track(menu_page_t *page)
{
    track_t track = {0};
    if (track_file_load(&track, page->tracks.names[page->choices[ROW_TRACK]], &(fault_t){0}) &&
        track_is_stunt(&track)) {
        page->choices[ROW_MODE] = MODE_TRIAL;
        page->choices[ROW_LAPS] =
            track.world.header->goal == NO_PIECE ? page->choices[ROW_LAPS] : 0;
    }
    track_free(&track);
}

void menu_page_choose_track(menu_page_t *page, const char *path)
{
    content_list_free(&page->tracks);
    page->tracks = content_list_tracks();
    page->choices[ROW_TRACK] = page->choices[ROW_STAGE] = page->choices[ROW_EDITED_TRACK] = 0;
    for (int32_t i = 0; i < (int32_t)page->tracks.count; i++) {
        if (strcmp(page->tracks.names[i], path) == 0) {
            page->choices[ROW_TRACK] = i;
            page->choices[ROW_EDITED_TRACK] = NEW_TRACK_KINDS + i;
        }
    }
    adapt_to_track(page);
}

void menu_page_change_row(menu_page_t *page, menu_row_t row, int32_t way, int32_t stage_count)
{
    const int32_t counts[ROW_COUNT] = {[ROW_EDITED_TRACK] =
                                           NEW_TRACK_KINDS + (int32_t)page->tracks.count,
                                       [ROW_ROLE] = 2,
                                       [ROW_MODE] = MODE_COUNT,
                                       [ROW_TRACK] = (int32_t)page->tracks.count,
                                       [ROW_STAGE] = stage_count,
                                       [ROW_LAPS] = COUNT_OF(lap_counts),
                                       [ROW_CAR] = (int32_t)page->cars.count,
                                       [ROW_GEARS] = 2,
                                       [ROW_SECOND_CAR] = (int32_t)page->cars.count,
                                       [ROW_SECOND_GEARS] = 2,
                                       [ROW_DIFFICULTY] = DIFFICULTY_COUNT,
                                       [ROW_RIVALS] = most_rivals(page) + 1,
                                       [ROW_GHOST] = 2,
                                       [ROW_PLAYERS] = MAX_CARS,
                                       [ROW_INTERFACE] = 2,
                                       [ROW_TUNE] = TUNE_NONE + 1};
    page->choices[row] = (page->choices[row] + counts[row] + way) % max32(counts[row], 1);
    page->choices[ROW_RIVALS] = min32(page->choices[ROW_RIVALS], most_rivals(page));
    if (row == ROW_TRACK)
        page->choices[ROW_STAGE] = 0;
    if (row == ROW_TRACK || row == ROW_MODE || row == ROW_LAPS)
        adapt_to_track(page);
}

/* A number is spelt in `text`. */
static const char *value_of(const menu_page_t *page, menu_row_t row, char text[MAX_NAME_BYTES + 1])
{
    static const char *const new_tracks[NEW_TRACK_KINDS] = {"new stunt track", "new road track"};
    static const char *const roles[] = {"driver", "spectator"};
    static const char *const ghosts[] = {"best", "off"};
    static const char *const interfaces[] = {"this machine", "the network"};
    const char *const *tracks = (const char *const *)page->tracks.names;
    const char *const *cars = (const char *const *)page->cars.names;
    const char *const *const lists[ROW_COUNT] = {[ROW_EDITED_TRACK] = new_tracks,
                                                 [ROW_ROLE] = roles,
                                                 [ROW_MODE] = mode_names,
                                                 [ROW_TRACK] = tracks,
                                                 [ROW_CAR] = cars,
                                                 [ROW_GEARS] = gearbox_names,
                                                 [ROW_SECOND_GEARS] = gearbox_names,
                                                 [ROW_SECOND_CAR] = cars,
                                                 [ROW_DIFFICULTY] = difficulty_names,
                                                 [ROW_GHOST] = ghosts,
                                                 [ROW_INTERFACE] = interfaces,
                                                 [ROW_TUNE] = tune_names};
    const int32_t choice = page->choices[row];
    if (definitions[row].kind != PANEL_ROW_CHOICE)
        return page->texts[row];
    if (row == ROW_EDITED_TRACK && choice >= NEW_TRACK_KINDS)
        return tracks[choice - NEW_TRACK_KINDS];
    if (lists[row] != NULL)
        return lists[row][choice];
    snprintf(text, MAX_NAME_BYTES + 1, "%d",
             (int)(row == ROW_LAPS ? lap_counts[choice] : choice + (row != ROW_RIVALS)));
    return text;
}

static void fill_request(menu_page_t *page, race_request_t *request)
{
    const int32_t *choices = page->choices;
    request->track = page->tracks.names[choices[ROW_TRACK]];
    request->mode = choices[ROW_MODE];
    request->difficulty = choices[ROW_DIFFICULTY];
    request->rivals = choices[ROW_RIVALS];
    request->seats[0].car = page->cars.names[choices[ROW_CAR]];
    if (request->mode == MODE_TRIAL) {
        request->stage = value_of(page, ROW_STAGE, page->texts[ROW_STAGE]);
        request->laps = lap_counts[choices[ROW_LAPS]];
    }
}

static const char *text_or(const menu_page_t *page, menu_row_t row, const char *fallback)
{
    return menu_page_has_row(page, row) && page->texts[row][0] != '\0' ? page->texts[row]
                                                                       : fallback;
}

void menu_page_get_selection(menu_page_t *page, menu_selection_t *selection,
                             const race_settings_t *given)
{
    const int32_t *choices = page->choices;
    race_settings_t *race = &selection->race;
    player_request_t *seats = race->request.seats;
    *selection = (menu_selection_t){page->activity, *given, .hosted_race = race_request_empty()};
    seats[0].manual = choices[ROW_GEARS];
    seats[0].name = text_or(page, ROW_NAME, seats[0].name);
    race->join.password = text_or(page, ROW_PASSWORD, NULL);
    if (page->activity == MENU_ACTIVITY_RACE) {
        fill_request(page, &race->request);
        race->ghosts = (ghost_list_t){{"best"}, choices[ROW_GHOST] == 0};
    } else if (page->activity == MENU_ACTIVITY_SPLIT) {
        fill_request(page, &race->request);
        race->request.players = MAX_SEATS;
        seats[1].car = page->cars.names[choices[ROW_SECOND_CAR]];
        seats[1].manual = choices[ROW_SECOND_GEARS];
    } else if (page->activity == MENU_ACTIVITY_HOST) {
        fill_request(page, &selection->hosted_race);
        selection->hosted_race.players = choices[ROW_PLAYERS] + 1;
        snprintf(page->texts[ROW_INTERFACE], sizeof *page->texts, "%s:%.16s",
                 choices[ROW_INTERFACE] != 0 ? "0.0.0.0" : "", page->texts[ROW_PORT]);
        selection->server = (server_settings_t){page->texts[ROW_INTERFACE], race->join.password,
                                                DEFAULT_CUT_OFF_TICKS};
    } else if (page->activity == MENU_ACTIVITY_JOIN) {
        race->join.address = page->texts[ROW_ADDRESS];
        race->join.is_spectator = choices[ROW_ROLE] != 0;
    } else if (choices[ROW_EDITED_TRACK] >= NEW_TRACK_KINDS) {
        race->request.track = page->tracks.names[choices[ROW_EDITED_TRACK] - NEW_TRACK_KINDS];
    } else {
        selection->new_track_kind = choices[ROW_EDITED_TRACK] == 0 ? "stunt" : "road";
    }
}

panel_row_t menu_page_line(const menu_page_t *page, menu_row_t row, const setup_t *setup)
{
    panel_row_t line = {definitions[row].label, .kind = definitions[row].kind};
    char text[MAX_NAME_BYTES + 1];
    const char *word = value_of(page, row, text);
    if (setup != NULL && (row == ROW_TRACK || row == ROW_STAGE)) {
        track_name_text(text, row == ROW_TRACK ? setup->track.header->name
                                               : setup->track.stages[setup->event.stage].name);
        word = text;
    } else if (setup != NULL && (row == ROW_CAR || row == ROW_SECOND_CAR)) {
        word = setup->entrants[row == ROW_SECOND_CAR].model;
    } else if (line.kind == PANEL_ROW_CHOICE && strrchr(word, '/') != NULL) {
        word = strrchr(word, '/') + 1;
    } else if (row == ROW_LAPS && strcmp(word, "0") == 0) {
        word = "no end";
    } else if (row == ROW_ADDRESS && *word == '\0') {
        word = "(this machine)";
    } else if (row == ROW_MODE && page->choices[row] == MODE_TRIAL) {
        word = "time trial";
    }
    snprintf(line.value, sizeof line.value, "%s", word);
    if (row == ROW_PASSWORD)
        memset(line.value, '*', strlen(line.value));
    return line;
}
