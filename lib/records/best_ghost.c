#include "lib/records/best_ghost.h"

#include "engine/math/fixed.h"
#include "formats/io/memory.h"
#include "lib/records/records.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const ghost_t *records_add_best_ghost(ghost_set_t *ghost_set, uint64_t hash, const setup_t *setup,
                                      fault_t *fault)
{
    char *path = records_find_best(hash, setup);
    ghost_set_t best = {0};
    ghost_t *ghost = NULL;
    if (path != NULL && ghost_set_add(&best, path, setup, fault)) {
        int32_t place = 0;
        while (place < ghost_set->count && strcmp(ghost_set->ghosts[place].file, path) != 0)
            place++;
        ghost_set->count = max32(ghost_set->count, place + 1);
        ghost = &ghost_set->ghosts[place];
        ghost_free(ghost);
        *ghost = best.ghosts[0];
        snprintf(ghost->name, sizeof ghost->name, "Best");
    }
    memory_free(path);
    return ghost;
}
