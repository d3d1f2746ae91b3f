/* Loads the ghosts that files and folders stand for. */
#ifndef LIB_GHOSTS_GHOST_FILES_H
#define LIB_GHOSTS_GHOST_FILES_H

#include "formats/replay/file_list.h"
#include "lib/ghosts/ghost_set.h"

typedef struct {
    const setup_t *setup; /* of the race */
    const char *own_file; /* the race's, which is left out of a folder; or NULL */
    void (*warn)(const fault_t *warning);
} ghost_request_t;

/* Adds a path's files: itself, or a folder's replays and ghosts in the order of their paths.
 * Only a log can have logs as its ghosts. Returns whether it is a folder. */
bool ghost_files_list(file_list_t *list, const char *path, const char *own_file, bool lists_logs);

/* Fails if these come to more than MAX_GHOSTS files. It reads none of them. */
bool ghost_files_check_count(const char *const paths[], size_t count, const char *own_file,
                             fault_t *fault);

/* A file must be usable, at least in part. Of a folder, one entry must be; the others are left out
 * with a warning. */
bool ghost_files_load(ghost_set_t *set, const char *path, const ghost_request_t *request,
                      fault_t *fault);

/* Warns of a ghost that is cut short, as its fault says, or that begins late. */
void ghost_files_warn_if_partial(const ghost_t *ghost, const fault_t *fault,
                                 const ghost_request_t *request);

#endif
