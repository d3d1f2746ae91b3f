/* A list of replay files. A folder stands for every .replay under it or its links, in order. */
#ifndef FORMATS_REPLAY_FILE_LIST_H
#define FORMATS_REPLAY_FILE_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *path;
    char *problem; /* why this folder gave no files, or NULL */
    bool is_ghost; /* by its name, in a folder */
} listed_file_t;

typedef struct {
    listed_file_t *files;
    size_t count, capacity;
} file_list_t;

/* Zero the list to begin. */
void file_list_add(file_list_t *list, const char *path, bool lists_ghosts);
void file_list_free(file_list_t *list);

#endif
