/* Files to read. The path "-" is standard input. */
#ifndef FORMATS_IO_INPUT_H
#define FORMATS_IO_INPUT_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"

#include <stdio.h>

/* What messages call a path. */
const char *input_name(const char *path);

FILE *input_open(const char *path, fault_t *fault);
void input_close(FILE *file);

/* Whether an open file can be read again from its start. */
bool input_is_file(FILE *file);

/* An empty temporary file, to hold what comes from a pipe; or NULL. Close it as an input. */
FILE *input_create_copy(const char *name, fault_t *fault);

/* Fails past the limit for a pipe. */
bool input_add_to_copy(FILE *copy, const void *data, size_t size, const char *name, fault_t *fault);

/* Reads a pipe to its end, into such a copy; or returns NULL. */
FILE *input_copy_pipe(const char *path, fault_t *fault);

/* Takes over a file, of whose descriptor `taken` has been read. For a pipe it gives such a copy,
 * read as far; or NULL. */
FILE *input_make_seekable(FILE *file, const bytes_t *taken, const char *name, fault_t *fault);

/* Opens a copy again, at its start. Only the newest of those so opened can be read. */
FILE *input_reopen_copy(FILE *copy, const char *name, fault_t *fault);

/* Reads a whole file, and leaves a zero byte after it. */
bool input_load(bytes_t *contents, const char *path, size_t limit_mib, fault_t *fault);

#endif
