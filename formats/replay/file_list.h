/* A list of drives. A folder stands for the files under it or its links, by name and in order. */
#ifndef FORMATS_REPLAY_FILE_LIST_H
#define FORMATS_REPLAY_FILE_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *path;
    char *problem; /* why this folder gave no files, or NULL */
    bool is_ghost; /* by its name, in a folder */
    bool is_from_folder;
    size_t name_start; /* in the path: past the folder that was asked for, or else past its own */
} listed_file_t;

typedef struct {
    listed_file_t *files;
    size_t count, capacity;
} file_list_t;

/* What a folder stands for. */
typedef enum {
    WANTS_REPLAYS,
    WANTS_GHOSTS_TOO,
    WANTS_REPLAYS_OR_ELSE_ANY, /* since what lies beside replays is mostly made from them */
    WANTS_ANY_DRIVE,           /* replays, ghosts and data loggers' files */
} wanted_files_t;

/* Zero the list to begin. */
void file_list_add(file_list_t *list, const char *path, wanted_files_t wanted);

/* The same, but what has been written to a folder further down is not taken for logs. */
void file_list_add_inputs(file_list_t *list, const char *path, wanted_files_t wanted,
                          const char *output_folder);

void file_list_free(file_list_t *list);

#endif
