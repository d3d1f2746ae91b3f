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

/* The replay of the best time with a setup hash, to be freed; or NULL if there is none. The setup
 * is that of the race, or of a ghost from it. */
char *records_find_best(uint64_t hash, const setup_t *setup);

/* 0 if there is none. */
millis_t records_best_time(const setup_t *setup);

/* Adds the personal best with this setup hash, in place of an earlier one; there must be room.
 * Returns NULL if there is none, or with a fault if it cannot be used. One that is cut short is
 * added, and leaves a fault. */
const ghost_t *records_add_best_ghost(ghost_set_t *ghosts, uint64_t hash, const setup_t *setup,
                                      fault_t *fault);

bool records_read_scores(high_scores_t *scores, const setup_t *setup, fault_t *fault);

/* Enters a race that car 0 has finished or run out of time in. `inputs` are those of its tape. */
bool records_enter(record_result_t *result, const setup_t *setup, const timing_t *timing,
                   const bytes_t *inputs, fault_t *fault);

#endif
