/* Personal bests and high scores, under $XDG_DATA_HOME/chicane. A file there is only ever replaced
 * whole, and under a lock, so neither a crash nor two races at once can lose one. */
#ifndef LIB_RECORDS_RECORDS_H
#define LIB_RECORDS_RECORDS_H

#include "engine/state/state.h"
#include "formats/io/bytes.h"
#include "formats/io/fault.h"
#include "lib/ghosts/ghost_set.h"

enum { HIGH_SCORES = 10 };

typedef struct {
    char name[MAX_NAME_BYTES + 1];
    number_t score;
    int32_t stages; /* completed */
} high_score_t;

typedef struct {
    size_t count;
    high_score_t entries[HIGH_SCORES]; /* the highest first */
} high_scores_t;

/* What a race did to the records. */
typedef struct {
    millis_t best_before; /* 0 if there was none */
    bool is_best;
    high_scores_t scores;
    int32_t score_place; /* from 1; 0 if it has none */
} record_result_t;

/* Whether the difficulty changes nothing in a race, so that one best stands for them all. */
bool records_ignore_difficulty(const event_t *event);

/* Each is 0 if there is none. Only a time trial has a best lap, which is of any number of laps. */
millis_t records_best_time(const setup_t *setup);
millis_t records_best_lap_time(const setup_t *setup);

/* Names that stand for a personal best. The first is the best race, or failing that the best lap.
 */
#define ALIAS_BEST "best"
#define ALIAS_BEST_LAP "best-lap"

/* One of those, however the name is capitalised; or NULL. */
const char *records_alias(const char *name);

typedef struct {
    char *path;        /* to be freed; NULL if there is none */
    int32_t lap;       /* from 0, or NO_LAP for all that the file holds */
    millis_t lap_time; /* 0 for a race */
} best_file_t;

/* The hash and the setup are those of a race, or of a ghost from it. */
best_file_t records_find_alias(const char *alias, uint64_t hash, const setup_t *setup);

/* Adds that as a ghost, in place of an earlier one. Returns NULL if there is none, or with a fault
 * if it cannot be used. One that is cut short is added, and leaves a fault. */
const ghost_t *records_add_best_ghost(ghost_set_t *ghosts, const char *alias, uint64_t hash,
                                      const setup_t *setup, fault_t *fault);

bool records_read_scores(high_scores_t *scores, const setup_t *setup, fault_t *fault);

/* Enters a race that car 0 has finished or run out of time in. `inputs` are those of its tape. */
bool records_enter(record_result_t *result, const setup_t *setup, const timing_t *timing,
                   const bytes_t *inputs, fault_t *fault);

/* Puts a name to the high score that a race has just set. */
bool records_name_score(record_result_t *result, const setup_t *setup, const char *name,
                        fault_t *fault);

#endif
