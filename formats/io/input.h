/* Files to read. The path "-" is standard input. */
#ifndef FORMATS_IO_INPUT_H
#define FORMATS_IO_INPUT_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"

#include <stdio.h>

/* What messages call a path. */
const char *input_name(const char *path);

/* Whether a path ends in an extension such as ".png", in either letter case. */
bool path_has_extension(const char *path, const char *extension);

/* Not "-", a pipe, a device or a folder: something that can be read twice. */
bool path_is_file(const char *path);

/* An absolute path with no links in it, to be freed; or NULL if nothing is there. */
char *path_resolve(const char *path);

/* Either may be "-", which the shell may have pointed at a file. */
bool paths_are_one_file(const char *input, const char *output);

/* Makes each folder that a path has a slash after. */
bool path_make_folders(char *path, unsigned mode, fault_t *fault);

FILE *input_open(const char *path, fault_t *fault);
void input_close(FILE *file);

/* Makes a text file one that can be read again from its start, by copying it if it is a pipe.
 * `taken` is what has been read of it. On a fault it closes the file and returns NULL. */
FILE *input_make_rewindable(FILE *file, const bytes_t *taken, const char *name, fault_t *fault);

/* Reads a whole file, and leaves a zero byte after it. */
bool input_load(bytes_t *contents, const char *path, size_t limit_mib, fault_t *fault);

#endif
