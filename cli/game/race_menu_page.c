#include "cli/game/race_menu_page.h"

#include "cli/options/media_options.h"
#include "cli/options/race_options.h"
#include "engine/math/fixed.h"
#include "engine/sound/sound.h"
#include "formats/builtin/builtin.h"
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
    int32_t choice_count;     /* of those that never vary; any tracks or cars follow them */
    const char *const *names; /* of those; NULL for numbers */
} row_definition_t;

enum { GHOST_BEST, GHOST_OFF, GHOST_BEST_LAP };

static const char *const new_tracks[NEW_TRACK_KINDS] = {"new stunt track", "new road track"};
static const char *const roles[] = {"driver", "spectator"};
static const char *const ghosts[] = {"best", "off", "best lap"};
static const char *const interfaces[] = {"this machine", "the network"};
static const int32_t lap_counts[] = {1, 2, 3, 5, 10, 0};

static const row_definition_t definitions[ROW_COUNT] = {
    [ROW_START] = {"start", PANEL_ROW_BUTTON, .activities = IN_SETUP | IN_JOIN | IN_BUILD},
    [ROW_EDITED_TRACK] = {"track", PANEL_ROW_CHOICE, IN_BUILD, NEW_TRACK_KINDS, new_tracks},
    [ROW_ADDRESS] = {"address", PANEL_ROW_TEXT, .activities = IN_JOIN},
    [ROW_ROLE] = {"join as", PANEL_ROW_CHOICE, IN_JOIN, 2, roles},
    [ROW_MODE] = {"mode", PANEL_ROW_CHOICE, IN_SETUP, MODE_COUNT, mode_names},
    [ROW_TRACK] = {"track", PANEL_ROW_CHOICE, .activities = IN_SETUP},
    [ROW_STAGE] = {"stage", PANEL_ROW_CHOICE, .activities = IN_SETUP},
    [ROW_LAPS] = {"laps", PANEL_ROW_CHOICE, IN_SETUP, .choice_count = COUNT_OF(lap_counts)},
    [ROW_CAR] = {"car", PANEL_ROW_CHOICE, .activities = IN_SETUP},
    [ROW_GEARS] = {"gears", PANEL_ROW_CHOICE, IN_SETUP | IN_JOIN, 2, gearbox_names},
    [ROW_SECOND_CAR] = {"car 2", PANEL_ROW_CHOICE, .activities = IN_SPLIT},
    [ROW_SECOND_GEARS] = {"gears 2", PANEL_ROW_CHOICE, IN_SPLIT, 2, gearbox_names},
    [ROW_DIFFICULTY] = {"difficulty", PANEL_ROW_CHOICE, IN_SETUP, DIFFICULTY_COUNT,
                        difficulty_names},
    [ROW_RIVALS] = {"rivals", PANEL_ROW_CHOICE, .activities = IN_SETUP},
    [ROW_GHOST] = {"ghost", PANEL_ROW_CHOICE, IN_RACE, COUNT_OF(ghosts), ghosts},
    [ROW_PLAYERS] = {"players", PANEL_ROW_CHOICE, IN_HOST, .choice_count = MAX_CARS},
    [ROW_INTERFACE] = {"open to", PANEL_ROW_CHOICE, IN_HOST, 2, interfaces},
    [ROW_PORT] = {"port", PANEL_ROW_TEXT, .activities = IN_HOST},
    [ROW_NAME] = {"your name", PANEL_ROW_TEXT, .activities = IN_HOST | IN_JOIN},
    [ROW_PASSWORD] = {"password", PANEL_ROW_TEXT, .activities = IN_HOST | IN_JOIN},
    [ROW_TUNE] = {"tune", PANEL_ROW_CHOICE, IN_SETUP | IN_JOIN, TUNE_NONE + 1, tune_names},
};

/* A stunt track has only trials, and perhaps of only one lap. */
static void look_at_track(menu_page_t *page)
{
    track_t track = {0};
    page->has_only_trials =
        track_file_load(&track, menu_page_content(page, ROW_TRACK), &(fault_t){0}) &&
        track_is_stunt(&track);
    page->has_one_lap = page->has_only_trials && track.world.header->goal != NO_PIECE;
    track_free(&track);
}

void menu_page_take_settings(menu_page_t *page, const settings_t *settings)
{
    page->choices[ROW_GEARS] = settings->shifts_by_hand;
    memcpy(page->texts[ROW_NAME], settings->name, sizeof *page->texts);
}

void menu_page_open(menu_page_t *page, const settings_t *settings, int32_t tune)
{
    *page = (menu_page_t){
        .choices = {[ROW_DIFFICULTY] = DIFFICULTY_NORMAL, [ROW_PLAYERS] = 1, [ROW_TUNE] = tune},
        .tracks = content_list_open("track", DEFAULT_TRACK),
        .cars = content_list_open("car", DEFAULT_CAR)};
    snprintf(page->texts[ROW_PORT], sizeof *page->texts, "%s", strchr(DEFAULT_ADDRESS, ':') + 1);
    menu_page_take_settings(page, settings);
    page->choices[ROW_TRACK] = content_list_find(&page->tracks, settings->track);
    page->choices[ROW_CAR] = content_list_find(&page->cars, settings->car);
    look_at_track(page);
}

void menu_page_close(menu_page_t *page)
{
    content_list_free(&page->tracks);
    content_list_free(&page->cars);
}

/* The choice as the track allows it. */
static int32_t choice_of(const menu_page_t *page, menu_row_t row)
{
    if (row == ROW_MODE && page->has_only_trials)
        return MODE_TRIAL;
    return row == ROW_LAPS && page->has_one_lap ? 0 : page->choices[row];
}

static bool is_fixed(const menu_page_t *page, menu_row_t row)
{
    if (row == ROW_DIFFICULTY)
        return choice_of(page, ROW_MODE) == MODE_TRIAL && page->choices[ROW_RIVALS] == 0;
    return row == ROW_LAPS ? page->has_one_lap
                           : (row == ROW_MODE || row == ROW_STAGE) && page->has_only_trials;
}

bool menu_page_has_row(const menu_page_t *page, menu_row_t row)
{
    return (definitions[row].activities >> page->activity & 1) != 0 &&
           ((row != ROW_STAGE && row != ROW_LAPS) || choice_of(page, ROW_MODE) == MODE_TRIAL);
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

void menu_page_choose_track(menu_page_t *page, const char *path)
{
    content_list_free(&page->tracks);
    page->tracks = content_list_open("track", DEFAULT_TRACK);
    page->choices[ROW_STAGE] = 0;
    page->choices[ROW_TRACK] = content_list_find(&page->tracks, path);
    page->choices[ROW_EDITED_TRACK] = NEW_TRACK_KINDS + page->choices[ROW_TRACK];
    look_at_track(page);
}

/* Empty if the row does not choose a track or a car. */
static content_list_t content_of(const menu_page_t *page, menu_row_t row)
{
    if (row == ROW_TRACK || row == ROW_EDITED_TRACK)
        return page->tracks;
    return row == ROW_CAR || row == ROW_SECOND_CAR ? page->cars : (content_list_t){0};
}

static const content_t *chosen_content(const menu_page_t *page, menu_row_t row)
{
    const content_list_t list = content_of(page, row);
    const int32_t index = page->choices[row] - definitions[row].choice_count;
    return list.count != 0 && index >= 0 ? &list.items[index] : NULL;
}

const char *menu_page_content(const menu_page_t *page, menu_row_t row)
{
    const content_t *content = chosen_content(page, row);
    return content != NULL ? content->name : NULL;
}

void menu_page_change_row(menu_page_t *page, menu_row_t row, int32_t way, int32_t stage_count)
{
    int32_t count = definitions[row].choice_count + (int32_t)content_of(page, row).count;
    if (row == ROW_STAGE)
        count = stage_count;
    else if (row == ROW_RIVALS)
        count = most_rivals(page) + 1;
    page->choices[row] = (page->choices[row] + count + way) % max32(count, 1);
    page->choices[ROW_RIVALS] = min32(page->choices[ROW_RIVALS], most_rivals(page));
    if (row == ROW_TRACK) {
        page->choices[ROW_STAGE] = 0;
        look_at_track(page);
    }
}

/* A number is spelt in `text`. */
static const char *value_of(const menu_page_t *page, menu_row_t row, char text[MAX_NAME_BYTES + 1])
{
    const row_definition_t *definition = &definitions[row];
    const int32_t choice = choice_of(page, row);
    if (definition->kind != PANEL_ROW_CHOICE)
        return page->texts[row];
    if (chosen_content(page, row) != NULL)
        return chosen_content(page, row)->title;
    if (definition->names != NULL)
        return definition->names[choice];
    snprintf(text, MAX_NAME_BYTES + 1, "%d",
             (int)(row == ROW_LAPS ? lap_counts[choice] : choice + (row != ROW_RIVALS)));
    return text;
}

static void fill_request(menu_page_t *page, race_request_t *request)
{
    const int32_t *choices = page->choices;
    request->track = menu_page_content(page, ROW_TRACK);
    request->mode = choice_of(page, ROW_MODE);
    request->difficulty = is_fixed(page, ROW_DIFFICULTY) ? USUAL : choices[ROW_DIFFICULTY];
    request->rivals = choices[ROW_RIVALS];
    request->seats[0].car = menu_page_content(page, ROW_CAR);
    if (request->mode == MODE_TRIAL) {
        request->stage = value_of(page, ROW_STAGE, page->texts[ROW_STAGE]);
        request->laps = lap_counts[choice_of(page, ROW_LAPS)];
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
        const bool wants_lap =
            choices[ROW_GHOST] == GHOST_BEST_LAP && choice_of(page, ROW_MODE) == MODE_TRIAL;
        race->ghosts = (ghost_list_t){{wants_lap ? ALIAS_BEST_LAP : ALIAS_BEST},
                                      choices[ROW_GHOST] != GHOST_OFF};
    } else if (page->activity == MENU_ACTIVITY_SPLIT) {
        fill_request(page, &race->request);
        race->request.players = MAX_SEATS;
        seats[1].car = menu_page_content(page, ROW_SECOND_CAR);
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
        race->request.track = menu_page_content(page, ROW_EDITED_TRACK);
    } else {
        selection->new_track_kind = choices[ROW_EDITED_TRACK] == 0 ? "stunt" : "road";
    }
}

panel_row_t menu_page_line(const menu_page_t *page, menu_row_t row, const setup_t *setup)
{
    panel_row_t line = {definitions[row].label, definitions[row].kind,
                        .is_dim = is_fixed(page, row)};
    char text[MAX_NAME_BYTES + 1];
    const char *word = value_of(page, row, text);
    if (setup != NULL && row == ROW_STAGE) {
        track_name_text(text, setup->track.stages[setup->event.stage].name);
        word = text;
    } else if (row == ROW_DIFFICULTY && line.is_dim) {
        word = "needs rivals";
    } else if (row == ROW_LAPS && strcmp(word, "0") == 0) {
        word = "no end";
    } else if (row == ROW_ADDRESS && *word == '\0') {
        word = "(this machine)";
    } else if (row == ROW_MODE && choice_of(page, row) == MODE_TRIAL) {
        word = "time trial";
    }
    snprintf(line.value, sizeof line.value, "%s", word);
    if (row == ROW_PASSWORD)
        memset(line.value, '*', strlen(line.value));
    return line;
}
