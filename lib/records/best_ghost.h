#ifndef LIB_RECORDS_BEST_GHOST_H
#define LIB_RECORDS_BEST_GHOST_H

#include "lib/ghosts/ghost_set.h"

/* Adds the personal best with this setup hash, in place of an earlier one; there must be room.
 * Returns NULL if there is none, or with a fault if it cannot be used. One that is cut short is
 * added, and leaves a fault. */
const ghost_t *records_add_best_ghost(ghost_set_t *ghost_set, uint64_t hash, const setup_t *setup,
                                      fault_t *fault);

#endif
