#include "lib/race/request.h"

#include "engine/race/race.h"
#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/io/user_text.h"
#include "formats/track_loader/track_file.h"
#include "lib/race/stage.h"

#include <string.h>

enum { CONTINUOUS_TRAFFIC = 3 };

race_request_t race_request_empty(void)
{
    race_request_t request = {
        .mode = USUAL, .laps = USUAL, .difficulty = USUAL, .traffic = USUAL, .players = USUAL};
    for (size_t i = 0; i < MAX_CARS; i++)
        request.seats[i].manual = USUAL;
    return request;
}

static int32_t or_usual(int32_t asked, int32_t usual)
{
    return asked != USUAL ? asked : usual;
}

static void choose_traffic(event_t *event, const race_request_t *request)
{
    static const uint8_t at_start[DIFFICULTY_COUNT] = {2, 3, 4, 5};
    static const uint8_t at_most[DIFFICULTY_COUNT] = {5, 7, 8, 8};
    const bool is_arcade = event->mode == MODE_ARCADE;
    const int32_t steady = event->mode == MODE_CONTINUOUS ? CONTINUOUS_TRAFFIC : 0;
    event->traffic = or_usual(request->traffic, is_arcade ? at_start[event->difficulty] : steady);
    event->traffic_most =
        or_usual(request->traffic, is_arcade ? at_most[event->difficulty] : steady);
}

static bool choose_event(setup_t *setup, const race_request_t *request, fault_t *fault)
{
    event_t *event = &setup->event;
    const bool has_laps = request->laps != USUAL;
    event->simulation = track_simulation(&setup->track);
    event->mode = or_usual(request->mode,
                           track_has_forks(&setup->track) && !has_laps ? MODE_ARCADE : MODE_TRIAL);
    if (has_laps && event->mode != MODE_TRIAL)
        return FAIL(fault, "a number of laps is only for the mode trial");
    const int32_t trial_laps = simulation_of(event->simulation)->default_trial_laps;
    event->laps = or_usual(request->laps, event->mode == MODE_TRIAL ? trial_laps : 0);
    event->difficulty = or_usual(request->difficulty, DIFFICULTY_NORMAL);
    if (event->difficulty < 0 || event->difficulty >= DIFFICULTY_COUNT)
        return FAIL(fault, "there is no difficulty %d", (int)event->difficulty);
    event->seed = (number_t)request->seed;
    choose_traffic(event, request);
    return request->stage == NULL ||
           stage_find(&event->stage, &setup->track, request->stage, fault);
}

static void clear_player_names(setup_t *setup)
{
    for (int32_t car = 0; car < setup->event.players; car++)
        snprintf(setup->entrants[car].driver, sizeof setup->entrants[car].driver, "Player %d",
                 (int)car + 1);
    if (setup->event.players == 1)
        setup->entrants[0].driver[0] = '\0';
}

const number_t rival_paints[MAX_CARS - 1] = {0xFF8A14, 0x14B45A, 0xF0F0F0, 0x14C8DC,
                                             0x8A3CE0, 0xFF5AAA, 0x3C4048};

/* Adds the cars after the first. Rivals take the built-in ones in turn, and each has its own
 * colour. */
static bool fill_grid(setup_t *setup, const race_request_t *request, int32_t rivals, fault_t *fault)
{
    static const char *const models[] = {"stiletto", "bison", "corsa"};
    event_t *event = &setup->event;
    event->players = or_usual(request->players, 1);
    if (event->players < 1 || rivals < 0 || rivals > MAX_CARS - event->players)
        return FAIL(
            fault,
            "%d players and %d rivals cannot race: it takes a player, and the limit is %d cars",
            (int)event->players, (int)rivals, MAX_CARS);
    event->cars = event->players + rivals;
    event->physics = physics_for(event);
    for (int32_t car = 1; car < event->cars; car++) {
        entrant_t *entrant = &setup->entrants[car];
        const int32_t rival = car - event->players;
        const char *model =
            rival < 0 ? request->seats[car].car : models[(size_t)rival % COUNT_OF(models)];
        *entrant = setup->entrants[car - 1];
        if (model != NULL && !car_file_load(entrant, model, fault))
            return false;
        entrant->trim.paint = rival_paints[car - 1];
        snprintf(entrant->driver, sizeof entrant->driver, "AI %d", (int)rival + 1);
    }
    clear_player_names(setup);
    return true;
}

bool race_request_seat_players(setup_t *setup, const race_request_t *request, fault_t *fault)
{
    int32_t manual = USUAL;
    for (int32_t seat = 0; setup->own_car + seat < setup->event.players; seat++) {
        const char *name = request->seats[seat].name;
        entrant_t *player = &setup->entrants[setup->own_car + seat];
        manual = or_usual(request->seats[seat].manual, manual);
        player->trim.manual = or_usual(manual, player->trim.manual);
        if (name != NULL && (strlen(name) > MAX_NAME_BYTES || !text_is_utf8(name)))
            return FAIL(fault, "a driver's name must be UTF-8 text of at most %d bytes",
                        MAX_NAME_BYTES);
        if (name != NULL)
            memcpy(player->driver, name, strlen(name) + 1);
    }
    const char *problem = setup_prepare(setup);
    return problem == NULL || FAIL(fault, "%s", problem);
}

static bool load_track(track_t *track, const race_request_t *request, fault_t *fault)
{
    if (request->track != NULL || request->own_track == NULL)
        return track_file_load_with_notes(
            track, request->track != NULL ? request->track : DEFAULT_TRACK, request->notify, fault);
    track_copy(track, request->own_track);
    return true;
}

bool race_request_resolve(setup_t *setup, const race_request_t *request, fault_t *fault)
{
    const char *car = request->seats[0].car;
    *setup = (setup_t){0};
    return load_track(&setup->track, request, fault) && choose_event(setup, request, fault) &&
           car_file_load(&setup->entrants[0], car != NULL ? car : DEFAULT_CAR, fault) &&
           fill_grid(setup, request, request->rivals, fault) &&
           race_request_seat_players(setup, request, fault);
}

bool race_request_copy(setup_t *setup, const race_request_t *request, const setup_t *model,
                       bool resumes, fault_t *fault)
{
    const event_t *event = &model->event;
    *setup = *model;
    setup_clear_assistance(setup);
    track_copy(&setup->track, &model->track);
    if (!resumes)
        clear_player_names(setup);
    if (!resumes || request->players != USUAL) {
        setup->has_owner = false;
        setup->own_car = 0;
    }
    const bool has_other_players = or_usual(request->players, event->players) != event->players;
    if (has_other_players && resumes)
        return FAIL(fault, "the race that is resumed has %d player%s, which cannot be changed",
                    (int)event->players, event->players > 1 ? "s" : "");
    return (!has_other_players || fill_grid(setup, request, event->cars - event->players, fault)) &&
           race_request_seat_players(setup, request, fault);
}
