#include "lib/ranking/entry_checks.h"

#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/replay/setup_codec.h"
#include "formats/track_loader/track_file.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

void entry_checker_open(entry_checker_t *checker, const contest_t *contest)
{
    fault_t fault = {0};
    *checker = (entry_checker_t){.contest = contest};
    for (size_t i = 0; i < contest->round_count; i++) {
        checker->round_hashes[i] = setup_hash(&contest->rounds[i]->setup);
        checker->track_hashes[i] = track_hash(&contest->rounds[i]->setup.track);
    }
    for (const builtin_t *builtin = builtins; builtin->kind != NULL; builtin++) {
        if (strcmp(builtin->kind, "track") == 0 &&
            checker->track_count < ENTRY_CHECKER_MAX_BUILTINS)
            checker->track_count +=
                track_file_load(&checker->tracks[checker->track_count], builtin->name, &fault);
        if (strcmp(builtin->kind, "car") == 0 && checker->car_count < ENTRY_CHECKER_MAX_BUILTINS)
            checker->car_count +=
                car_file_load(&checker->cars[checker->car_count], builtin->name, &fault);
    }
}

void entry_checker_close(entry_checker_t *checker)
{
    while (checker->track_count > 0)
        track_free(&checker->tracks[--checker->track_count]);
}

static bool share_a_name(const track_t *a, const track_t *b)
{
    return memcmp(a->header->name, b->header->name, sizeof a->header->name) == 0;
}

static PRINTF_LIKE(2, 3) entry_rejection_t reject(const char *reason, const char *format, ...)
{
    entry_rejection_t rejection = {reason, ""};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rejection.message, sizeof rejection.message, format, arguments);
    va_end(arguments);
    return rejection;
}

/* "1 lap, not 2" */
static void note_count(name_list_t *list, const char *noun, int32_t own, int32_t required)
{
    char phrase[64];
    snprintf(phrase, sizeof phrase, "%" PRId32 " %s%s, not %" PRId32, own, noun,
             own != 1 ? "s" : "", required);
    if (own != required)
        text_list_add_clause(list, phrase);
}

static void note_setting(name_list_t *list, const char *setting, const char *own,
                         const char *required)
{
    char phrase[2 * MAX_NAME_BYTES + 64];
    snprintf(phrase, sizeof phrase, "%s %s, not %s", setting, own, required);
    if (strcmp(own, required) != 0)
        text_list_add_clause(list, phrase);
}

static void note_number(name_list_t *list, const char *setting, int32_t own, int32_t required)
{
    char texts[2][16];
    snprintf(texts[0], sizeof texts[0], "%" PRIu32, (uint32_t)own);
    snprintf(texts[1], sizeof texts[1], "%" PRIu32, (uint32_t)required);
    note_setting(list, setting, texts[0], texts[1]);
}

static name_list_t list_differences(const setup_t *setup, const setup_t *required)
{
    const event_t *own = &setup->event;
    const event_t *theirs = &required->event;
    name_list_t list = {""};
    note_setting(&list, "mode", mode_names[own->mode], mode_names[theirs->mode]);
    note_number(&list, "stage", own->stage + 1, theirs->stage + 1);
    if (own->mode == theirs->mode)
        note_count(&list, "lap", own->laps, theirs->laps);
    note_setting(&list, "difficulty", difficulty_names[own->difficulty],
                 difficulty_names[theirs->difficulty]);
    note_count(&list, "player", own->players, theirs->players);
    note_count(&list, "rival", own->cars - own->players, theirs->cars - theirs->players);
    note_count(&list, "traffic car", own->traffic_most, theirs->traffic_most);
    if (own->traffic_most == theirs->traffic_most)
        note_number(&list, "starting traffic", own->traffic, theirs->traffic);
    if (theirs->traffic_most != 0 || theirs->cars != theirs->players)
        note_number(&list, "seed", own->seed, theirs->seed);
    for (int32_t car = 0; car < own->cars && car < theirs->cars; car++) {
        const entrant_t *a = &setup->entrants[car];
        const entrant_t *b = &required->entrants[car];
        if (!cars_drive_alike(a, b))
            note_setting(&list, "the car", a->model, b->model);
        if (car >= own->players && car >= theirs->players && a->trim.manual != b->trim.manual)
            text_list_add_clause(&list, "another gearbox in a rival");
    }
    if (list.text[0] == '\0')
        note_number(&list, "physics version", own->physics, theirs->physics);
    return list;
}

static bool is_altered(const entrant_t *car, const entrant_t *original)
{
    return strcmp(car->model, original->model) == 0 && !cars_drive_alike(car, original);
}

static entry_rejection_t reject_altered_car(const setup_t *setup, int32_t car, const char *whose)
{
    return reject("altered_car", "car %" PRId32 " is an altered copy of the %s %s", car, whose,
                  setup->entrants[car].model);
}

/* Says why a setup is not the organiser's. */
static entry_rejection_t reject_setup(const setup_t *setup, const setup_t *required)
{
    if (track_hash(&setup->track) != track_hash(&required->track)) {
        char names[2][TRACK_NAME_WORDS];
        track_name_text(names[0], setup->track.header->name);
        track_name_text(names[1], required->track.header->name);
        return share_a_name(&setup->track, &required->track)
                   ? reject("altered_track", "its track is an altered copy of the organiser's")
                   : reject("other_setup", "it is on the track %s, not %s", names[0], names[1]);
    }
    for (int32_t car = 0; car < setup->event.cars && car < required->event.cars; car++) {
        if (is_altered(&setup->entrants[car], &required->entrants[car]))
            return reject_altered_car(setup, car, "organiser's");
    }
    return reject("other_setup", "it has %s", list_differences(setup, required).text);
}

/* Where cars are listed, each player's must be one of them, or else the round's own. */
static entry_rejection_t check_cars(const contest_t *contest, const setup_t *setup,
                                    const setup_t *round)
{
    for (int32_t car = 0; car < setup->event.players && contest->car_count != 0; car++) {
        const entrant_t *own = &setup->entrants[car];
        const entrant_t *usual = round != NULL ? &round->entrants[car] : &contest->cars[0];
        if (contest_find_car(contest, own) != NULL || cars_drive_alike(own, usual))
            continue;
        name_list_t allowed = {""};
        bool takes_a_name = is_altered(own, usual);
        if (contest_find_car(contest, usual) == NULL)
            text_list_add(&allowed, usual->model);
        for (size_t i = 0; i < contest->car_count; i++) {
            text_list_add(&allowed, contest->cars[i].model);
            takes_a_name = takes_a_name || is_altered(own, &contest->cars[i]);
        }
        return takes_a_name ? reject_altered_car(setup, car, "organiser's")
                            : reject("other_car", "it has the car %s, and those allowed are %s",
                                     own->model, allowed.text);
    }
    return (entry_rejection_t){0};
}

/* A setup that is of no round is explained against the one that it is most like. */
static entry_rejection_t check_against_rounds(const entry_checker_t *checker, const setup_t *setup,
                                              uint64_t *round_hash)
{
    const contest_t *contest = checker->contest;
    const uint64_t track = track_hash(&setup->track);
    const setup_t *nearest = &contest->rounds[0]->setup;
    int32_t most_likeness = 0;
    for (size_t i = 0; i < contest->round_count; i++) {
        const setup_t *round = &contest->rounds[i]->setup;
        const setup_t level = contest_level_cars(contest, setup, round);
        const bool shares_track = track == checker->track_hashes[i];
        *round_hash = checker->round_hashes[i];
        if (shares_track && setup_hash(&level) == *round_hash)
            return (entry_rejection_t){0};
        const int32_t likeness = shares_track ? 2 + (setup->event.stage == round->event.stage)
                                              : share_a_name(&setup->track, &round->track);
        nearest = likeness > most_likeness ? round : nearest;
        most_likeness = max32(likeness, most_likeness);
    }
    if (most_likeness >= 2 && setup->event.players == nearest->event.players) {
        const entry_rejection_t rejection = check_cars(contest, setup, nearest);
        if (rejection.reason != NULL)
            return rejection;
    }
    const setup_t level = contest_level_cars(contest, setup, nearest);
    return reject_setup(&level, nearest);
}

static entry_rejection_t check_against_builtins(const entry_checker_t *checker,
                                                const setup_t *setup, uint64_t *round_hash)
{
    const contest_t *contest = checker->contest;
    const setup_t level = contest_level_cars(contest, setup, NULL);
    *round_hash = setup_hash(&level);
    for (size_t i = 0; i < checker->track_count; i++) {
        const track_t *builtin = &checker->tracks[i];
        if (share_a_name(&setup->track, builtin) &&
            track_hash(&setup->track) != track_hash(builtin))
            return reject("altered_track", "its track is an altered copy of a built-in one");
    }
    for (int32_t car = 0; car < setup->event.cars; car++) {
        const entrant_t *own = &setup->entrants[car];
        for (size_t i = 0; i < checker->car_count; i++) {
            if (is_altered(own, &checker->cars[i]) && contest_find_car(contest, own) == NULL)
                return reject_altered_car(setup, car, "built-in");
        }
    }
    return check_cars(contest, setup, NULL);
}

static entry_rejection_t reject_not_live(driver_kind_t kind)
{
    static const char *const drivers[DRIVEN_KIND_COUNT] = {[DRIVEN_BY_AI] = "the AI",
                                                           [DRIVEN_BY_SCRIPT] = "a script",
                                                           [DRIVEN_BY_PIPE] = "a program",
                                                           [DRIVEN_BY_SEARCH] = "a search"};
    return drivers[kind] != NULL
               ? reject("not_live", "%s drove it, and only live drives count", drivers[kind])
               : reject("not_live", "it does not say that it was driven live");
}

entry_rejection_t entry_checker_check(const entry_checker_t *checker, const audited_race_t *race,
                                      int32_t car, uint64_t *round_hash)
{
    const setup_t *setup = race->setup;
    const audit_t *audit = &race->audit;
    const entry_rejection_t rejection = checker->contest->round_count != 0
                                            ? check_against_rounds(checker, setup, round_hash)
                                            : check_against_builtins(checker, setup, round_hash);
    if (rejection.reason != NULL)
        return rejection;
    if (checker->contest->admits_only_live && setup->entrants[car].driver_kind != DRIVEN_LIVE)
        return reject_not_live(setup->entrants[car].driver_kind);
    /* Most of such a drive may be somebody else's. */
    if (setup->resumed_tick != 0 && !setup->is_practice)
        return reject("resumed", "it was resumed from another replay");
    if (checker->contest->admits_only_live && setup_is_assisted(setup))
        return reject("assisted", "it was assisted, and only live drives count");
    if (audit->rival_tick != NO_TICK)
        return reject("altered_rival",
                      "from tick %" PRId64 ", the rival in car %" PRId32
                      " did not drive as the AI would",
                      audit->rival_tick, audit->rival_car);
    if (audit->physics_tick != NO_TICK)
        return reject("old_physics",
                      "at tick %" PRId64
                      ", its car passes through what stops one since physics version %" PRId32,
                      audit->physics_tick, setup->event.physics + 1);
    if (race->summary->timings[car].status != STATUS_FINISHED)
        return reject("unfinished", "it did not finish");
    return (entry_rejection_t){0};
}
