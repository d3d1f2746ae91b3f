/* What an organiser settles: the rounds, the cars, who may enter, and the points. */
#ifndef LIB_RANKING_CONTEST_H
#define LIB_RANKING_CONTEST_H

#include "formats/replay/replay.h"

enum {
    CONTEST_MAX_SETUPS = 100,
    CONTEST_MAX_CARS = 32,
    CONTEST_MAX_SCORING_PLACES = 1000,
    CONTEST_MAX_POINTS = 1000000
};

/* Zero it to begin. */
typedef struct {
    replay_t *rounds[CONTEST_MAX_SETUPS]; /* with none, each setup among the entries is a round */
    size_t round_count;
    entrant_t cars[CONTEST_MAX_CARS]; /* allowed in every round, beside the car of its setup */
    size_t car_count;
    int32_t points[CONTEST_MAX_SCORING_PLACES]; /* for each place, from the first */
    size_t scoring_places;
    bool has_own_points;
    bool admits_only_live;
    bool keeps_only_bests; /* of each driver in each round */
} contest_t;

/* Add the cars before the rounds. Each fails on what the contest has already. */
bool contest_add_car(contest_t *contest, const char *name_or_path, fault_t *fault);
bool contest_add_round(contest_t *contest, const char *path, fault_t *fault);

/* From a list such as "10,6,4", or NULL for the usual one. */
bool contest_set_points(contest_t *contest, const char *list, fault_t *fault);

/* Places count from 1. */
int32_t contest_points_for(const contest_t *contest, size_t place);

/* By their constants, whatever their names and paint. */
bool cars_drive_alike(const entrant_t *a, const entrant_t *b);

/* The allowed car that drives like this one, or NULL. */
const entrant_t *contest_find_car(const contest_t *contest, const entrant_t *car);

/* Gives each player who has an allowed car the constants of the model's car in that seat, or with
 * no model those of the first allowed car. Then setup_hash tells which round a setup is of. The
 * result borrows the track. */
setup_t contest_level_cars(const contest_t *contest, const setup_t *setup, const setup_t *model);

void contest_free(contest_t *contest);

#endif
