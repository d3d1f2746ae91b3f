#ifndef LIB_RECORDS_BEST_GHOST_H
#define LIB_RECORDS_BEST_GHOST_H

#include "formats/ghost/pack.h"

/* Adds the personal best with this setup hash, in place of an earlier one; there must be room.
 * Returns NULL if there is none, or with a fault if it cannot be used. One that is cut short is
 * added, and leaves a fault. */
const ghost_t *records_add_best_ghost(pack_t *ghost_set, uint64_t hash, const setup_t *setup,
                                      fault_t *fault);

#endif
