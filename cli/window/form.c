#include "cli/window/form.h"

#include "cli/common/sound_options.h"
#include "cli/net/link.h"
#include "cli/racing/setup_options.h"
#include "engine/math/fixed.h"
#include "engine/sound/sound.h"
#include "formats/content/track_file.h"
#include "formats/replay/setup_codec.h"

#include <string.h>

enum {
    IN_RACE = 1 << ERRAND_RACE,
    IN_SPLIT = 1 << ERRAND_SPLIT,
    IN_HOST = 1 << ERRAND_HOST,
    IN_JOIN = 1 << ERRAND_JOIN,
    IN_BUILD = 1 << ERRAND_BUILD,
    IN_SETUP = IN_RACE | IN_SPLIT | IN_HOST,
    NEW_DESIGNS = 2, /* which come before the tracks that there are */
};

typedef struct {
    const char *label;
    const char *option; /* or NULL, if it is not simply one */
    line_kind_t kind;
    unsigned errands;
    bool is_servers; /* when there is one */
} row_plan_t;

static const row_plan_t plans[ROW_COUNT] = {
    [ROW_START] = {"start", NULL, LINE_BUTTON, IN_SETUP | IN_JOIN | IN_BUILD, false},
    [ROW_DESIGN] = {"track", NULL, LINE_CHOICE, IN_BUILD, false},
    [ROW_ADDRESS] = {"address", "connect", LINE_TEXT, IN_JOIN, false},
    [ROW_ROLE] = {"join as", NULL, LINE_CHOICE, IN_JOIN, false},
    [ROW_MODE] = {"mode", "mode", LINE_CHOICE, IN_SETUP, true},
    [ROW_TRACK] = {"track", "track", LINE_CHOICE, IN_SETUP, true},
    [ROW_STAGE] = {"stage", "stage", LINE_CHOICE, IN_SETUP, true},
    [ROW_LAPS] = {"laps", "laps", LINE_CHOICE, IN_SETUP, true},
    [ROW_CAR] = {"car", "car", LINE_CHOICE, IN_SETUP, true},
    [ROW_GEARS] = {"gears", "gears", LINE_CHOICE, IN_SETUP | IN_JOIN, false},
    [ROW_SECOND_CAR] = {"car 2", "car", LINE_CHOICE, IN_SPLIT, false},
    [ROW_SECOND_GEARS] = {"gears 2", "gears", LINE_CHOICE, IN_SPLIT, false},
    [ROW_DIFFICULTY] = {"difficulty", "difficulty", LINE_CHOICE, IN_SETUP, true},
    [ROW_RIVALS] = {"rivals", "rivals", LINE_CHOICE, IN_SETUP, true},
    [ROW_GHOST] = {"ghost", NULL, LINE_CHOICE, IN_RACE, false},
    [ROW_PLAYERS] = {"players", "players", LINE_CHOICE, IN_HOST, true},
    [ROW_REACH] = {"open to", NULL, LINE_CHOICE, IN_HOST, true},
    [ROW_PORT] = {"port", NULL, LINE_TEXT, IN_HOST, true},
    [ROW_NAME] = {"your name", "name", LINE_TEXT, IN_HOST | IN_JOIN, false},
    [ROW_PASSWORD] = {"password", "password", LINE_TEXT, IN_HOST | IN_JOIN, false},
    [ROW_TUNE] = {"tune", "tune", LINE_CHOICE, IN_SETUP | IN_JOIN, false},
};

static const char *const lap_counts[] = {"1", "2", "3", "5", "10", "0"};

void form_open(form_t *form, const settings_t *settings, int32_t tune)
{
    *form = (form_t){.choices = {[ROW_GEARS] = settings->shifts_by_hand,
                                 [ROW_DIFFICULTY] = DIFFICULTY_NORMAL,
                                 [ROW_PLAYERS] = 1,
                                 [ROW_TUNE] = tune},
                     .tracks = shelf_of_tracks(),
                     .cars = shelf_of_cars()};
    snprintf(form->texts[ROW_PORT], sizeof *form->texts, "%s", strchr(DEFAULT_ADDRESS, ':') + 1);
    memcpy(form->texts[ROW_NAME], settings->name, sizeof *form->texts);
}

void form_close(form_t *form)
{
    shelf_free(&form->tracks);
    shelf_free(&form->cars);
}

bool form_has_row(const form_t *form, form_row_t row)
{
    return (plans[row].errands >> form->errand & 1) != 0 &&
           ((row != ROW_STAGE && row != ROW_LAPS) || form->choices[ROW_MODE] == MODE_TRIAL);
}

static int32_t most_rivals(const form_t *form)
{
    if (form->errand == ERRAND_HOST)
        return MAX_CARS - 1 - form->choices[ROW_PLAYERS];
    return MAX_CARS - (form->errand == ERRAND_SPLIT ? MAX_SEATS : 1);
}

void form_set_errand(form_t *form, errand_t errand)
{
    form->errand = errand;
    form->choices[ROW_RIVALS] = min32(form->choices[ROW_RIVALS], most_rivals(form));
}

/* A stunt track has only trials, and perhaps of only one lap. */
static void suit_track(form_t *form)
{
    track_t track = {0};
    if (track_file_load(&track, form->tracks.names[form->choices[ROW_TRACK]], &(fault_t){0}) &&
        track_is_stunt(&track)) {
        form->choices[ROW_MODE] = MODE_TRIAL;
        form->choices[ROW_LAPS] =
            track.world.header->goal == NO_PIECE ? form->choices[ROW_LAPS] : 0;
    }
    track_free(&track);
}

void form_choose_track(form_t *form, const char *path)
{
    shelf_free(&form->tracks);
    form->tracks = shelf_of_tracks();
    form->choices[ROW_TRACK] = form->choices[ROW_STAGE] = form->choices[ROW_DESIGN] = 0;
    for (int32_t i = 0; i < (int32_t)form->tracks.count; i++) {
        if (strcmp(form->tracks.names[i], path) == 0) {
            form->choices[ROW_TRACK] = i;
            form->choices[ROW_DESIGN] = NEW_DESIGNS + i;
        }
    }
    suit_track(form);
}

void form_turn(form_t *form, form_row_t row, int32_t way, int32_t stage_count)
{
    const int32_t counts[ROW_COUNT] = {[ROW_DESIGN] = NEW_DESIGNS + (int32_t)form->tracks.count,
                                       [ROW_ROLE] = 2,
                                       [ROW_MODE] = MODE_COUNT,
                                       [ROW_TRACK] = (int32_t)form->tracks.count,
                                       [ROW_STAGE] = stage_count,
                                       [ROW_LAPS] = COUNT_OF(lap_counts),
                                       [ROW_CAR] = (int32_t)form->cars.count,
                                       [ROW_GEARS] = 2,
                                       [ROW_SECOND_CAR] = (int32_t)form->cars.count,
                                       [ROW_SECOND_GEARS] = 2,
                                       [ROW_DIFFICULTY] = DIFFICULTY_COUNT,
                                       [ROW_RIVALS] = most_rivals(form) + 1,
                                       [ROW_GHOST] = 2,
                                       [ROW_PLAYERS] = MAX_CARS,
                                       [ROW_REACH] = 2,
                                       [ROW_TUNE] = TUNE_NONE + 1};
    form->choices[row] = (form->choices[row] + counts[row] + way) % max32(counts[row], 1);
    form->choices[ROW_RIVALS] = min32(form->choices[ROW_RIVALS], most_rivals(form));
    if (row == ROW_TRACK)
        form->choices[ROW_STAGE] = 0;
    if (row == ROW_TRACK || row == ROW_MODE || row == ROW_LAPS)
        suit_track(form);
}

/* As an option has it. A number is spelt in `text`. */
static const char *word_of(const form_t *form, form_row_t row, char text[MAX_NAME_BYTES + 1])
{
    static const char *const designs[NEW_DESIGNS] = {"new stunt track", "new road track"};
    static const char *const roles[] = {"driver", "spectator"};
    static const char *const ghosts[] = {"best", "off"};
    static const char *const reaches[] = {"this machine", "the network"};
    const char *const *tracks = (const char *const *)form->tracks.names;
    const char *const *cars = (const char *const *)form->cars.names;
    const char *const *const lists[ROW_COUNT] = {
        [ROW_DESIGN] = designs,      [ROW_ROLE] = roles,
        [ROW_MODE] = mode_names,     [ROW_TRACK] = tracks,
        [ROW_LAPS] = lap_counts,     [ROW_CAR] = cars,
        [ROW_GEARS] = gearbox_names, [ROW_SECOND_GEARS] = gearbox_names,
        [ROW_SECOND_CAR] = cars,     [ROW_DIFFICULTY] = difficulty_names,
        [ROW_GHOST] = ghosts,        [ROW_REACH] = reaches,
        [ROW_TUNE] = tune_names};
    const int32_t choice = form->choices[row];
    if (plans[row].kind != LINE_CHOICE)
        return form->texts[row];
    if (row == ROW_DESIGN && choice >= NEW_DESIGNS)
        return tracks[choice - NEW_DESIGNS];
    if (lists[row] != NULL)
        return lists[row][choice];
    snprintf(text, MAX_NAME_BYTES + 1, "%d", (int)choice + (row != ROW_RIVALS));
    return text;
}

static void add_the_rest(form_t *form, order_t *order)
{
    const int32_t design = form->choices[ROW_DESIGN];
    if (form->errand == ERRAND_RACE && form->choices[ROW_GHOST] == 0) {
        option_add(&order->own, "ghost", "best");
    } else if (form->errand == ERRAND_SPLIT) {
        option_add(&order->own, "players", "2");
    } else if (form->errand == ERRAND_JOIN && form->choices[ROW_ROLE] != 0) {
        option_add(&order->own, "spectate", "");
    } else if (form->errand == ERRAND_BUILD && design >= NEW_DESIGNS) {
        option_add(&order->own, "track", form->tracks.names[design - NEW_DESIGNS]);
    } else if (form->errand == ERRAND_BUILD) {
        option_add(&order->own, "kind", design == 0 ? "stunt" : "road");
    } else if (form->errand == ERRAND_HOST) {
        snprintf(form->texts[ROW_REACH], sizeof *form->texts, "%s:%.16s",
                 form->choices[ROW_REACH] != 0 ? "0.0.0.0" : "", form->texts[ROW_PORT]);
        option_add(&order->server, "listen", form->texts[ROW_REACH]);
        if (option_given(&order->own, "password"))
            option_add(&order->server, "password", option_text(&order->own, "password"));
    }
}

void form_make_order(form_t *form, order_t *order, const arguments_t *given)
{
    *order = (order_t){form->errand, .own = *given};
    for (form_row_t row = 0; row < ROW_COUNT; row++) {
        const char *word = word_of(form, row, form->texts[row]);
        const bool is_servers = plans[row].is_servers && form->errand == ERRAND_HOST;
        if (form_has_row(form, row) && plans[row].option != NULL &&
            (*word != '\0' || row == ROW_ADDRESS))
            option_add(is_servers ? &order->server : &order->own, plans[row].option, word);
    }
    add_the_rest(form, order);
}

line_t form_line(const form_t *form, form_row_t row, const setup_t *setup)
{
    line_t line = {plans[row].label, .kind = plans[row].kind};
    char text[MAX_NAME_BYTES + 1];
    const char *word = word_of(form, row, text);
    if (setup != NULL && (row == ROW_TRACK || row == ROW_STAGE)) {
        track_name_text(text, row == ROW_TRACK ? setup->track.header->name
                                               : setup->track.stages[setup->event.stage].name);
        word = text;
    } else if (setup != NULL && (row == ROW_CAR || row == ROW_SECOND_CAR)) {
        word = setup->entrants[row == ROW_SECOND_CAR].model;
    } else if (line.kind == LINE_CHOICE && strrchr(word, '/') != NULL) {
        word = strrchr(word, '/') + 1;
    } else if (row == ROW_LAPS && strcmp(word, "0") == 0) {
        word = "no end";
    } else if (row == ROW_ADDRESS && *word == '\0') {
        word = "(this machine)";
    } else if (row == ROW_MODE && form->choices[row] == MODE_TRIAL) {
        word = "time trial";
    }
    snprintf(line.value, sizeof line.value, "%s", word);
    if (row == ROW_PASSWORD)
        memset(line.value, '*', strlen(line.value));
    return line;
}
