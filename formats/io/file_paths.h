/* The parts of a path, what it leads to, and one file's path from another's. A new path is to be
 * freed. */
#ifndef FORMATS_IO_FILE_PATHS_H
#define FORMATS_IO_FILE_PATHS_H

#include "formats/io/fault.h"

#include <stddef.h>

/* What follows the last slash. */
const char *path_last_name(const char *path);

/* The bytes before that name, with their slash. */
size_t path_folder_length(const char *path);

/* The bytes of that name before its extension. A dot that begins the name starts no extension. */
size_t path_stem_length(const char *path);

/* Whether a path ends in an extension such as ".png", in either letter case. */
bool path_has_extension(const char *path, const char *extension);

/* Not "-", a pipe, a device or a folder: something that can be read twice. */
bool path_is_file(const char *path);

/* An absolute path with no links in it; or NULL if nothing is there. */
char *path_resolve(const char *path);

/* Either may be "-", which the shell may have pointed at a file. */
bool paths_are_one_file(const char *input, const char *output);

/* Makes each folder that a path has a slash after. */
bool path_make_folders(char *path, unsigned mode, fault_t *fault);

/* The path of what `file` calls `name`: in the same folder, unless that starts with a slash. */
char *path_beside(const char *file, const char *name);

/* With its folder made absolute and free of links, if that exists. The file need not. */
char *path_with_real_folder(const char *path);

bool paths_share_folder(const char *first, const char *second);

/* What `file` must call `target`, for path_beside to find it. */
char *path_as_seen_from(const char *file, const char *target);

#endif
