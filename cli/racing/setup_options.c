#include "cli/racing/setup_options.h"

#include "cli/common/message.h"
#include "cli/common/stage_option.h"
#include "engine/math/fixed.h"
#include "formats/content/builtin.h"
#include "formats/content/car_file.h"
#include "formats/content/track_file.h"
#include "formats/replay/setup_codec.h"

#include <string.h>

enum { DEFAULT_LAPS = 3, CONTINUOUS_TRAFFIC = 3 };

const option_t setup_options[] = {
    {"track", 0, "NAME|FILE", "the track; " DEFAULT_TRACK " by default"},
    {"mode", 0, "MODE", "arcade, trial or continuous"},
    {"stage", 0, "N|NAME", "the stage to lap or to start on, from 1"},
    {"laps", 0, "N", "laps of a time trial; 3, or 1 of a stunt track; 0 for no end"},
    {"difficulty", 0, "LEVEL", "easy, normal (the default), hard or hardest"},
    {"car", 0, "NAME|FILE", "the car; " DEFAULT_CAR " by default"},
    {"gears", 0, "KIND", "auto (the default) or manual"},
    {"rivals", 0, "N", "AI cars to race against, up to 7"},
    {"traffic", 0, "N", "traffic cars at one time, up to 8"},
    {"seed", 0, "N", "varies the traffic and the AI"},
    {"name", 0, "TEXT", "the driver's name, kept in the replay"},
    {"setup", 0, "REPLAY", "copy the whole setup from a replay"},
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
    event->physics = newest_physics(event->simulation);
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
    event->players = 1;
    event->cars = 1 + (number_t)option_number(arguments, "rivals", 0, MAX_CARS - 1, 0);
    choose_traffic(event, arguments);
}

/* Rivals take the built-in cars in turn, each in a colour of its own. */
static bool enter_rivals(setup_t *setup, fault_t *fault)
{
    static const char *const models[] = {"stiletto", "bison", "corsa"};
    static const number_t paints[MAX_CARS - 1] = {0xFF8A14, 0x14B45A, 0xF0F0F0, 0x14C8DC,
                                                  0x8A3CE0, 0xFF5AAA, 0x3C4048};
    for (int32_t car = 1; car < setup->event.cars; car++) {
        entrant_t *rival = &setup->entrants[car];
        if (!car_file_load(rival, models[(size_t)(car - 1) % COUNT_OF(models)], fault))
            return false;
        rival->trim.paint = paints[car - 1];
        snprintf(rival->driver, sizeof rival->driver, "AI %d", (int)car);
    }
    return true;
}

static bool build_setup(setup_t *setup, const arguments_t *arguments, fault_t *fault)
{
    const char *track = option_text(arguments, "track");
    const char *car = option_text(arguments, "car");
    const char *stage = option_text(arguments, "stage");
    if (!track_file_load(&setup->track, track != NULL ? track : DEFAULT_TRACK, fault))
        return false;
    choose_event(setup, arguments);
    return (stage == NULL || stage_find(&setup->event.stage, &setup->track, stage, fault)) &&
           car_file_load(&setup->entrants[0], car != NULL ? car : DEFAULT_CAR, fault) &&
           enter_rivals(setup, fault);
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
    const char *name = option_text(arguments, "name");
    option_excludes(arguments, "resume", settled);
    option_excludes(arguments, "setup", settled + 2);
    if (name != NULL && (strlen(name) > MAX_NAME_BYTES || !text_is_utf8(name)))
        message_wrong_usage("--name must be UTF-8 text of at most %d bytes", MAX_NAME_BYTES);
}

bool setup_from_options(setup_t *setup, const arguments_t *arguments, const setup_t *model,
                        fault_t *fault)
{
    const char *name = option_text(arguments, "name");
    *setup = model != NULL ? *model : (setup_t){0};
    setup->resumed_tick = 0;
    if (model != NULL)
        track_copy(&setup->track, &model->track);
    else if (!build_setup(setup, arguments, fault))
        return false;
    entrant_t *player = &setup->entrants[0];
    player->trim.manual = option_choice(arguments, "gears", gearbox_names, player->trim.manual);
    if (name != NULL)
        snprintf(player->driver, sizeof player->driver, "%s", name);
    const char *problem = setup_prepare(setup);
    return problem == NULL || FAIL(fault, "%s", problem);
}
