#include "lib/ranking/contest.h"

#include "formats/car/car_file.h"
#include "formats/replay/setup_codec.h"

#include <stdlib.h>
#include <string.h>

bool cars_drive_alike(const entrant_t *a, const entrant_t *b)
{
    return memcmp(&a->chassis, &b->chassis, sizeof a->chassis) == 0 &&
           memcmp(a->gears, b->gears, sizeof a->gears) == 0;
}

const entrant_t *contest_find_car(const contest_t *contest, const entrant_t *car)
{
    for (size_t i = 0; i < contest->car_count; i++) {
        if (cars_drive_alike(&contest->cars[i], car))
            return &contest->cars[i];
    }
    return NULL;
}

static void copy_constants(entrant_t *to, const entrant_t *from)
{
    to->chassis = from->chassis;
    memcpy(to->gears, from->gears, sizeof to->gears);
}

setup_t contest_level_cars(const contest_t *contest, const setup_t *setup, const setup_t *model)
{
    setup_t level = *setup;
    for (int32_t car = 0; car < setup->event.players; car++) {
        if (contest_find_car(contest, &setup->entrants[car]) != NULL)
            copy_constants(&level.entrants[car],
                           model != NULL ? &model->entrants[car] : &contest->cars[0]);
    }
    return level;
}

bool contest_add_car(contest_t *contest, const char *name_or_path, fault_t *fault)
{
    entrant_t car = {0};
    if (contest->car_count == CONTEST_MAX_CARS)
        return FAIL(fault, "%s: is past the limit of %d cars", name_or_path, CONTEST_MAX_CARS);
    if (!car_file_load(&car, name_or_path, fault))
        return false;
    const entrant_t *same = contest_find_car(contest, &car);
    if (same != NULL)
        return FAIL(fault, "%s: drives just as %s does, which is allowed already", name_or_path,
                    same->model);
    contest->cars[contest->car_count++] = car;
    return true;
}

/* Where cars are allowed in every round, a car cannot tell two rounds apart. */
static uint64_t round_identity(const contest_t *contest, const setup_t *setup)
{
    setup_t level = *setup;
    for (int32_t car = 0; car < setup->event.players && contest->car_count != 0; car++)
        copy_constants(&level.entrants[car], &contest->cars[0]);
    return setup_hash(&level);
}

bool contest_add_round(contest_t *contest, const char *path, fault_t *fault)
{
    if (contest->round_count == CONTEST_MAX_SETUPS)
        return FAIL(fault, "%s: is past the limit of %d setups", path, CONTEST_MAX_SETUPS);
    replay_t *round = replay_open(path, REPLAY_TRUSTING, fault);
    if (round == NULL)
        return false;
    const uint64_t identity = round_identity(contest, &round->setup);
    contest->rounds[contest->round_count++] = round;
    for (size_t i = 0; i + 1 < contest->round_count; i++) {
        if (round_identity(contest, &contest->rounds[i]->setup) == identity)
            return FAIL(fault, "--setup is given 2 times for one race: %s and %s",
                        contest->rounds[i]->name, round->name);
    }
    return true;
}

bool contest_set_points(contest_t *contest, const char *list, fault_t *fault)
{
    const char *next = list != NULL ? list : "25,18,15,12,10,8,6,4,2,1";
    contest->has_own_points = list != NULL;
    for (long most = CONTEST_MAX_POINTS;;) {
        char *end = NULL;
        const long points = strtol(next, &end, 10);
        if (end == next || points < 0 || points > most || (*end != ',' && *end != '\0') ||
            contest->scoring_places == CONTEST_MAX_SCORING_PLACES)
            return FAIL(fault,
                        "--points is '%s', but must be like 10,6,4: up to %d whole numbers from 0 "
                        "to %d, none more than the one before",
                        list, CONTEST_MAX_SCORING_PLACES, CONTEST_MAX_POINTS);
        contest->points[contest->scoring_places++] = (int32_t)points;
        if (*end == '\0')
            return true;
        most = points;
        next = end + 1;
    }
}

int32_t contest_points_for(const contest_t *contest, size_t place)
{
    return place <= contest->scoring_places ? contest->points[place - 1] : 0;
}

void contest_free(contest_t *contest)
{
    while (contest->round_count > 0)
        replay_close(contest->rounds[--contest->round_count]);
}
