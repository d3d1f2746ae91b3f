#include "lib/ranking/entry_checks.h"

#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/replay/setup_codec.h"
#include "formats/track_loader/track_file.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

void entry_checker_open(entry_checker_t *checker, const setup_t *required)
{
    fault_t fault = {0};
    *checker = (entry_checker_t){.required = required};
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

static bool drive_alike(const entrant_t *a, const entrant_t *b)
{
    return memcmp(&a->chassis, &b->chassis, sizeof a->chassis) == 0 &&
           memcmp(a->gears, b->gears, sizeof a->gears) == 0;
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
        if (!drive_alike(a, b))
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
    return strcmp(car->model, original->model) == 0 && !drive_alike(car, original);
}

static entry_rejection_t check_against(const setup_t *required, const setup_t *setup)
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
            return reject("altered_car", "car %" PRId32 " is an altered copy of the organiser's %s",
                          car, setup->entrants[car].model);
    }
    if (setup_hash(setup) != setup_hash(required))
        return reject("other_setup", "it has %s", list_differences(setup, required).text);
    return (entry_rejection_t){0};
}

static entry_rejection_t check_against_builtins(const entry_checker_t *checker,
                                                const setup_t *setup)
{
    for (size_t i = 0; i < checker->track_count; i++) {
        const track_t *builtin = &checker->tracks[i];
        if (share_a_name(&setup->track, builtin) &&
            track_hash(&setup->track) != track_hash(builtin))
            return reject("altered_track", "its track is an altered copy of a built-in one");
    }
    for (int32_t car = 0; car < setup->event.cars; car++) {
        for (size_t i = 0; i < checker->car_count; i++) {
            if (is_altered(&setup->entrants[car], &checker->cars[i]))
                return reject("altered_car",
                              "car %" PRId32 " is an altered copy of the built-in %s", car,
                              setup->entrants[car].model);
        }
    }
    return (entry_rejection_t){0};
}

entry_rejection_t entry_checker_check(const entry_checker_t *checker, const replay_t *replay,
                                      const audit_t *audit, int32_t car)
{
    const setup_t *setup = &replay->setup;
    const setup_t *required = checker->required;
    const entry_rejection_t rejection =
        required != NULL ? check_against(required, setup) : check_against_builtins(checker, setup);
    if (rejection.reason != NULL)
        return rejection;
    if (setup->resumed_tick != 0)
        return reject("resumed", "it was resumed from another replay");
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
    if (replay->summary.timings[car].status != STATUS_FINISHED)
        return reject("unfinished", "it did not finish");
    return (entry_rejection_t){0};
}
