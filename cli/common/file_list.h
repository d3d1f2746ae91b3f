/* The files that a command's operands name. A folder stands for every .replay under it,
 * in order, through links too. */
#ifndef CLI_COMMON_FILE_LIST_H
#define CLI_COMMON_FILE_LIST_H

#include "cli/common/options.h"

typedef struct {
    char *path;
    char *problem; /* why this folder gave no files, or NULL */
    bool is_ghost; /* by its name, in a folder */
} listed_file_t;

typedef struct {
    listed_file_t *files;
    size_t count, capacity;
} file_list_t;

file_list_t file_list_from_operands(const arguments_t *arguments, bool lists_ghosts);
void file_list_free(file_list_t *list);

#endif
