/* A race as somebody asks for it, with gaps; and the rules that fill them to make a setup. */
#ifndef LIB_RACE_REQUEST_H
#define LIB_RACE_REQUEST_H

#include "engine/state/setup.h"
#include "formats/io/fault.h"

enum { USUAL = -1 }; /* in place of a number that the rules are to choose */

/* A gap in a player's car or gearbox is filled from the player before. */
typedef struct {
    const char *car;  /* a built-in name or a path; or NULL */
    const char *name; /* or NULL */
    int32_t manual;   /* 0, 1 or USUAL */
} player_request_t;

typedef struct {
    const char *track;        /* a built-in name or a path; or NULL */
    const track_t *own_track; /* in place of the usual one; or NULL */
    const char *stage;        /* a name, or a number from 1; or NULL */
    int32_t mode, laps, difficulty, traffic, players;
    int32_t rivals;
    uint32_t seed;
    player_request_t seats[MAX_CARS];
    void (*notify)(const char *format, ...); /* of what a track's import approximates; or NULL */
} race_request_t;

extern const number_t rival_paints[MAX_CARS - 1];

/* All gaps. */
race_request_t race_request_empty(void);

/* Gives a prepared setup. Release its track with track_free, whether or not this succeeds. */
bool race_request_resolve(setup_t *setup, const race_request_t *request, fault_t *fault);

/* The same for another race's setup, of which only the players are taken from the request. Those of
 * a race that is resumed keep their names. */
bool race_request_copy(setup_t *setup, const race_request_t *request, const setup_t *model,
                       bool resumes, fault_t *fault);

/* Gives the players of a prepared setup their names and gearboxes, as both of those do. */
bool race_request_seat_players(setup_t *setup, const race_request_t *request, fault_t *fault);

#endif
