/* The races that the window has kept and the best ones, to be listed, renamed and deleted. */
#ifndef LIB_RECORDS_KEPT_RACES_H
#define LIB_RECORDS_KEPT_RACES_H

#include "engine/state/car_state.h"
#include "formats/io/fault.h"
#include "lib/records/medals.h"

#include <time.h>

enum { MAX_RACE_NAME_BYTES = 100 };

typedef struct {
    char text[MAX_NAME_BYTES + 32];
} race_text_t;

typedef struct {
    bool can_be_played; /* at least in part */
    bool has_finished, is_assisted;
    medal_t medal;
    race_text_t track, event, car, driver;
    race_text_t result; /* its time, or how far it got */
    char problem[256];  /* why it is not whole; or empty */
} race_facts_t;

typedef struct {
    char *path;
    struct timespec saved;
    bool is_best;
    race_facts_t *facts; /* NULL until they are asked for */
} kept_race_t;

typedef struct {
    kept_race_t *races; /* the newest first */
    size_t count;
} kept_races_t;

/* Opens none of them. */
kept_races_t kept_races_list(void);
void kept_races_free(kept_races_t *kept);

/* Reads the file, the first time. */
const race_facts_t *kept_race_facts(kept_race_t *race);

/* The file's, without its extension. */
race_text_t kept_race_name(const kept_race_t *race);

/* Whether somebody has named it. */
bool kept_race_has_own_name(const kept_race_t *race);

/* Never replaces another. A best is found by its name, so it stays, and a copy among the kept races
 * gets the new one. Returns the new path, to be freed; or NULL. */
char *kept_race_rename(const kept_race_t *race, const char *name, fault_t *fault);

bool kept_race_delete(const kept_race_t *race, fault_t *fault);

/* "today 14:05", "yesterday 09:30" or "2026-03-14 18:00", in local time. */
race_text_t date_text(time_t then, time_t now);

/* "arcade", "continuous from Red Canyon" or "Palm Parade, 3 laps". */
race_text_t event_text(const setup_t *setup);

#endif
