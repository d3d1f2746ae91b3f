#include "cli/replay/scrutiny.h"

#include "formats/content/builtin.h"
#include "formats/content/car_file.h"
#include "formats/content/track_file.h"
#include "formats/replay/setup_codec.h"

#include <string.h>

void scrutineer_open(scrutineer_t *scrutineer, const setup_t *required)
{
    fault_t fault = {0};
    *scrutineer = (scrutineer_t){.required = required};
    for (const builtin_t *builtin = builtins; builtin->kind != NULL; builtin++) {
        if (strcmp(builtin->kind, "track") == 0 && scrutineer->track_count < MAX_STOCK)
            scrutineer->track_count += track_file_load(&scrutineer->tracks[scrutineer->track_count],
                                                       builtin->name, &fault);
        if (strcmp(builtin->kind, "car") == 0 && scrutineer->car_count < MAX_STOCK)
            scrutineer->car_count +=
                car_file_load(&scrutineer->cars[scrutineer->car_count], builtin->name, &fault);
    }
}

void scrutineer_close(scrutineer_t *scrutineer)
{
    while (scrutineer->track_count > 0)
        track_free(&scrutineer->tracks[--scrutineer->track_count]);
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

static objection_t judge_against(const setup_t *required, const setup_t *setup)
{
    const entrant_t *car = &setup->entrants[0];
    if (track_hash(&setup->track) != track_hash(&required->track))
        return share_a_name(&setup->track, &required->track)
                   ? (objection_t){"altered_track",
                                   "its track is an altered copy of the organiser's"}
                   : (objection_t){"other_setup", "it is on another track than the organiser's"};
    if (!drive_alike(car, &required->entrants[0]))
        return strcmp(car->model, required->entrants[0].model) == 0
                   ? (objection_t){"altered_car", "its car is an altered copy of the organiser's"}
                   : (objection_t){"other_setup", "it has another car than the organiser's"};
    if (setup_hash(setup) != setup_hash(required))
        return (objection_t){
            "other_setup",
            "its mode, stage, laps, difficulty, traffic or seed is not the organiser's"};
    return (objection_t){0};
}

static objection_t judge_against_stock(const scrutineer_t *scrutineer, const setup_t *setup)
{
    for (size_t i = 0; i < scrutineer->track_count; i++) {
        const track_t *stock = &scrutineer->tracks[i];
        if (share_a_name(&setup->track, stock) && track_hash(&setup->track) != track_hash(stock))
            return (objection_t){"altered_track", "its track is an altered copy of a built-in one"};
    }
    for (size_t i = 0; i < scrutineer->car_count; i++) {
        const entrant_t *stock = &scrutineer->cars[i];
        if (strcmp(setup->entrants[0].model, stock->model) == 0 &&
            !drive_alike(&setup->entrants[0], stock))
            return (objection_t){"altered_car", "its car is an altered copy of a built-in one"};
    }
    return (objection_t){0};
}

/* The setup hash leaves out rivals, but one that was fast and heavy enough could push. */
static bool is_fair_rival(const scrutineer_t *scrutineer, const setup_t *setup, int32_t car)
{
    const entrant_t *rival = &setup->entrants[car];
    bool is_fair =
        drive_alike(rival, &setup->entrants[0]) ||
        (scrutineer->required != NULL && drive_alike(rival, &scrutineer->required->entrants[car]));
    for (size_t i = 0; i < scrutineer->car_count; i++)
        is_fair |= drive_alike(rival, &scrutineer->cars[i]);
    return is_fair;
}

objection_t scrutineer_judge(const scrutineer_t *scrutineer, const replay_t *replay)
{
    const setup_t *setup = &replay->setup;
    const objection_t objection = scrutineer->required != NULL
                                      ? judge_against(scrutineer->required, setup)
                                      : judge_against_stock(scrutineer, setup);
    if (objection.reason != NULL)
        return objection;
    for (int32_t car = 1; car < setup->event.cars; car++) {
        if (!is_fair_rival(scrutineer, setup, car))
            return (objection_t){"altered_car", "a rival's car has been altered"};
    }
    if (setup->resumed_tick != 0)
        return (objection_t){"resumed", "it was resumed from another replay"};
    if (replay->summary.timings[0].status != STATUS_FINISHED)
        return (objection_t){"unfinished", "it did not finish"};
    return (objection_t){0};
}
