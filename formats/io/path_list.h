/* A file that lists paths: one to a line, or if it has a zero byte, each ending with one. */
#ifndef FORMATS_IO_PATH_LIST_H
#define FORMATS_IO_PATH_LIST_H

#include "formats/io/fault.h"

#include <stddef.h>

/* Zero it to begin. */
typedef struct {
    char **paths;
    size_t count, capacity;
} path_list_t;

/* Takes the path over. */
void path_list_add(path_list_t *list, char *path);

/* Appends, and fails if there is nothing to add. A bare word gets "./" before it, so that none can
 * pass for one with a meaning, as "-" and "best" have. */
bool path_list_read(path_list_t *list, const char *path, fault_t *fault);

#endif
