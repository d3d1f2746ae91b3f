/* Watches a time trial, and stores each lap that is a personal best as soon as it ends. */
#ifndef LIB_RECORDS_LAP_KEEPER_H
#define LIB_RECORDS_LAP_KEEPER_H

#include "lib/records/records.h"

typedef struct {
    millis_t best;        /* 0 if there is none */
    millis_t best_before; /* the one that the latest beat; or 0 */
    int32_t kept_count;   /* in this race */
    fault_t fault;        /* of a lap that could not be stored; the race goes on */

    int32_t lap;
    packed_rows_t rows; /* of that lap, as in a ghost file */
    layout_t layout;
} lap_keeper_t;

void lap_keeper_start(lap_keeper_t *keeper, const setup_t *setup);

/* Takes each state from tick 0, with the inputs so far as on a tape. Returns whether it has just
 * stored a lap. */
bool lap_keeper_add(lap_keeper_t *keeper, const setup_t *setup, const state_t *state,
                    const bytes_t *inputs);

/* Puts that lap in a set, if it is what the alias stands for there. */
void lap_keeper_renew_ghost(lap_keeper_t *keeper, const setup_t *setup, ghost_set_t *ghosts,
                            const char *alias);

/* Its times and count can still be read. */
void lap_keeper_free(lap_keeper_t *keeper);

#endif
