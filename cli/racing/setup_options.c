#include "cli/racing/setup_options.h"

#include "cli/common/message.h"
#include "engine/math/fixed.h"
#include "formats/content/builtin.h"
#include "formats/content/car_file.h"
#include "formats/content/track_file.h"
#include "formats/replay/setup_codec.h"
#include "lib/race/stage.h"

#include <string.h>

enum { DEFAULT_LAPS = 3, CONTINUOUS_TRAFFIC = 3 };

const option_t setup_options[] = {
    {"track", 0, "NAME|FILE", "the track; " DEFAULT_TRACK " by default"},
    {"mode", 0, "MODE", "arcade, trial or continuous"},
    {"stage", 0, "N|NAME", "the stage to lap or to start on, from 1"},
    {"laps", 0, "N", "laps of a time trial; 3, or 1 of a stunt track; 0 for no end"},
    {"difficulty", 0, "LEVEL", "easy, normal (the default), hard or hardest"},
    {"car", 0, "NAME|FILE", "the car; " DEFAULT_CAR " by default; repeat it for each player"},
    {"rivals", 0, "N", "AI cars to race against, up to 7"},
    {"traffic", 0, "N", "traffic cars at one time, up to 8"},
    {"seed", 0, "N", "varies the traffic and the AI"},
    {"setup", 0, "REPLAY", "copy the whole setup from a replay"},
    {0},
};

const option_t seat_options[] = {
    {"players", 0, "N", "2 splits the window; up to 8 without one"},
    {"gears", 0, "KIND", "auto (the default) or manual"},
    {"name", 0, "TEXT", "the driver's name, kept in the replay"},
    {"resume", 0, "REPLAY", "take over a replay's race"},
    {"at", 0, "TIME", "where to take over: 12.5, 1:02.5 or t750; by default its end"},
    {0},
};

const char *const gearbox_names[] = {"auto", "manual", NULL};

static void choose_traffic(event_t *event, const arguments_t *arguments)
{
    static const uint8_t at_start[DIFFICULTY_COUNT] = {2, 3, 4, 5};
    static const uint8_t at_most[DIFFICULTY_COUNT] = {5, 7, 8, 8};
    const int32_t usual = event->mode == MODE_CONTINUOUS ? CONTINUOUS_TRAFFIC : 0;
    event->traffic = event->traffic_most =
        (number_t)option_number(arguments, "traffic", 0, MAX_TRAFFIC, usual);
    if (event->mode == MODE_ARCADE && !option_given(arguments, "traffic")) {
        event->traffic = at_start[event->difficulty];
        event->traffic_most = at_most[event->difficulty];
    }
}

static void choose_event(setup_t *setup, const arguments_t *arguments)
{
    const bool has_laps = option_given(arguments, "laps");
    event_t *event = &setup->event;
    const bool is_stunt = track_is_stunt(&setup->track);
    event->simulation = is_stunt ? SIMULATION_STUNT : SIMULATION_ROAD;
    event->mode =
        option_choice(arguments, "mode", mode_names,
                      track_has_forks(&setup->track) && !has_laps ? MODE_ARCADE : MODE_TRIAL);
    if (has_laps && event->mode != MODE_TRIAL)
        message_wrong_usage("--laps is only for --mode trial");
    const int32_t trial_laps = is_stunt ? 1 : DEFAULT_LAPS;
    event->laps = (number_t)option_number(arguments, "laps", 0, MAX_LAPS,
                                          event->mode == MODE_TRIAL ? trial_laps : 0);
    event->difficulty = option_choice(arguments, "difficulty", difficulty_names, DIFFICULTY_NORMAL);
    event->seed = (number_t)(uint32_t)option_number(arguments, "seed", 0, UINT32_MAX, 0);
    choose_traffic(event, arguments);
}

/* With several players an option can be given for each, and the last goes on for the rest. */
static const char *player_option(const arguments_t *arguments, const char *name,
                                 const event_t *event, int32_t car)
{
    const char *own = event->players > 1 ? option_nth(arguments, name, (size_t)car) : NULL;
    return own != NULL ? own : option_text(arguments, name);
}

static void count_cars(event_t *event, const arguments_t *arguments, int32_t rivals)
{
    event->players = (number_t)option_number(arguments, "players", 1, MAX_CARS, 1);
    event->cars = event->players + rivals;
    event->physics = physics_for(event);
    if (event->cars > MAX_CARS)
        message_wrong_usage("%d players and %d rivals are more cars than the limit of %d",
                            (int)event->players, (int)rivals, MAX_CARS);
}

static void clear_player_names(setup_t *setup)
{
    for (int32_t car = 0; car < setup->event.players; car++)
        snprintf(setup->entrants[car].driver, sizeof setup->entrants[car].driver, "Player %d",
                 (int)car + 1);
    if (setup->event.players == 1)
        setup->entrants[0].driver[0] = '\0';
}

/* Rivals take the built-in cars in turn. Each car after the first has a colour of its own. */
static bool fill_grid(setup_t *setup, const arguments_t *arguments, fault_t *fault)
{
    static const char *const models[] = {"stiletto", "bison", "corsa"};
    static const number_t paints[MAX_CARS - 1] = {0xFF8A14, 0x14B45A, 0xF0F0F0, 0x14C8DC,
                                                  0x8A3CE0, 0xFF5AAA, 0x3C4048};
    const event_t *event = &setup->event;
    for (int32_t car = 1; car < event->cars; car++) {
        entrant_t *entrant = &setup->entrants[car];
        const int32_t rival = car - event->players;
        const char *model = rival < 0 ? player_option(arguments, "car", event, car)
                                      : models[(size_t)rival % COUNT_OF(models)];
        *entrant = setup->entrants[0];
        if (model != NULL && !car_file_load(entrant, model, fault))
            return false;
        entrant->trim.paint = paints[car - 1];
        snprintf(entrant->driver, sizeof entrant->driver, "AI %d", (int)rival + 1);
    }
    clear_player_names(setup);
    return true;
}

static bool build_setup(setup_t *setup, const arguments_t *arguments, fault_t *fault)
{
    const char *track = option_text(arguments, "track");
    const char *stage = option_text(arguments, "stage");
    if (!track_file_load(&setup->track, track != NULL ? track : DEFAULT_TRACK, fault))
        return false;
    choose_event(setup, arguments);
    count_cars(&setup->event, arguments,
               (int32_t)option_number(arguments, "rivals", 0, MAX_CARS - 1, 0));
    const char *car = player_option(arguments, "car", &setup->event, 0);
    return (stage == NULL || stage_find(&setup->event.stage, &setup->track, stage, fault)) &&
           car_file_load(&setup->entrants[0], car != NULL ? car : DEFAULT_CAR, fault) &&
           fill_grid(setup, arguments, fault);
}

/* With another number of players, each has the first one's car. */
static bool copy_setup(setup_t *setup, const arguments_t *arguments, const setup_t *model,
                       fault_t *fault)
{
    const event_t *event = &model->event;
    *setup = *model;
    setup->resumed_tick = 0;
    track_copy(&setup->track, &model->track);
    if (!option_given(arguments, "resume"))
        clear_player_names(setup);
    if (!option_given(arguments, "resume") || option_given(arguments, "players")) {
        setup->has_owner = false;
        setup->own_car = 0;
    }
    if (option_number(arguments, "players", 1, MAX_CARS, event->players) == event->players)
        return true;
    if (option_given(arguments, "resume"))
        return FAIL(fault, "%s: its race has %d player%s, which --players cannot change",
                    option_text(arguments, "resume"), (int)event->players,
                    event->players > 1 ? "s" : "");
    count_cars(&setup->event, arguments, event->cars - event->players);
    return fill_grid(setup, arguments, fault);
}

void setup_add_options(arguments_t *arguments, const event_t *event, char texts[4][16])
{
    static const char *const names[4] = {"stage", "seed", "traffic", "laps"};
    const uint32_t values[4] = {(uint32_t)event->stage + 1, (uint32_t)event->seed,
                                (uint32_t)event->traffic, (uint32_t)event->laps};
    const bool applies[4] = {true, true, event->traffic == event->traffic_most,
                             event->mode == MODE_TRIAL};
    option_add(arguments, "mode", mode_names[event->mode]);
    option_add(arguments, "difficulty", difficulty_names[event->difficulty]);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        snprintf(texts[i], sizeof texts[i], "%lu", (unsigned long)values[i]);
        if (applies[i])
            option_add(arguments, names[i], texts[i]);
    }
}

void setup_check_options(const arguments_t *arguments)
{
    static const char *const settled[] = {"setup",  "gears",   "track",      "mode",
                                          "stage",  "laps",    "difficulty", "car",
                                          "rivals", "traffic", "seed",       NULL};
    option_excludes(arguments, "resume", settled);
    option_excludes(arguments, "setup", settled + 2);
    for (size_t i = 0; i < option_count(arguments, "name"); i++) {
        const char *name = option_nth(arguments, "name", i);
        if (strlen(name) > MAX_NAME_BYTES || !text_is_utf8(name))
            message_wrong_usage("--name must be UTF-8 text of at most %d bytes", MAX_NAME_BYTES);
    }
}

void setup_check_seat_options(const arguments_t *arguments, int32_t players)
{
    static const char *const names[] = {"car", "name", "gears"};
    char why[64];
    snprintf(why, sizeof why, "the race has %d player%s here", (int)players,
             players != 1 ? "s" : "");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        option_limit_repeats(arguments, names[i], (size_t)players, why);
    if (players > 1)
        option_limit_repeats(arguments, "driver", 1,
                             "one drives for all; an inputs file can have a car column");
}

void setup_seat_players(setup_t *setup, const arguments_t *arguments)
{
    const event_t *event = &setup->event;
    const int32_t named = (int32_t)option_count(arguments, "name");
    for (int32_t car = 0; car < event->players; car++) {
        entrant_t *player = &setup->entrants[car];
        const char *gears = player_option(arguments, "gears", event, car);
        if (gears != NULL)
            player->trim.manual = option_parse_choice("gears", gears, gearbox_names);
        const int32_t seat = car - setup->own_car;
        if (seat >= 0 && seat < named)
            snprintf(player->driver, sizeof player->driver, "%s",
                     player_option(arguments, "name", event, seat));
    }
}

bool setup_from_options(setup_t *setup, const arguments_t *arguments, const setup_t *model,
                        fault_t *fault)
{
    *setup = (setup_t){0};
    if (!(model != NULL ? copy_setup(setup, arguments, model, fault)
                        : build_setup(setup, arguments, fault)))
        return false;
    setup_check_seat_options(arguments, setup->has_owner ? 1 : setup->event.players);
    setup_seat_players(setup, arguments);
    const char *problem = setup_prepare(setup);
    return problem == NULL || FAIL(fault, "%s", problem);
}
