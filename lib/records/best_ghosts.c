/* What `--ghost best` and `--ghost best-lap` stand for. */
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "lib/records/records_internal.h"

#include <stdio.h>
#include <string.h>

const char *records_alias(const char *name)
{
    static const char *const aliases[] = {ALIAS_BEST, ALIAS_BEST_LAP, NULL};
    const int index = text_find_name(aliases, name);
    return index >= 0 ? aliases[index] : NULL;
}

best_file_t records_find_alias(const char *alias, uint64_t hash, const setup_t *setup)
{
    char *race = strcmp(alias, ALIAS_BEST) == 0 ? records_find_best(hash, setup) : NULL;
    return race != NULL ? (best_file_t){race, .lap = NO_LAP} : records_find_best_lap(setup);
}

ghost_t *records_add_file(ghost_set_t *ghosts, const best_file_t *file, const char *alias,
                          const setup_t *setup, fault_t *fault)
{
    ghost_t ghost;
    const bool ok = file->lap != NO_LAP ? ghost_load_lap(&ghost, file->path, file->lap, fault)
                                        : ghost_load(&ghost, file->path, OWN_CAR, fault);
    ghost.alias = alias;
    snprintf(ghost.name, sizeof ghost.name, file->lap_time != 0 ? "Best lap" : "Best");
    ghost_t *added = ok ? ghost_set_adopt(ghosts, &ghost, setup, fault) : NULL;
    ghost_free(&ghost);
    return added;
}

const ghost_t *records_add_best_ghost(ghost_set_t *ghosts, const char *alias, uint64_t hash,
                                      const setup_t *setup, fault_t *fault)
{
    const best_file_t file = records_find_alias(alias, hash, setup);
    const ghost_t *ghost =
        file.path != NULL ? records_add_file(ghosts, &file, alias, setup, fault) : NULL;
    memory_free(file.path);
    return ghost;
}
