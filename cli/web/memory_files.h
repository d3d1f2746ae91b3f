/* The module's files, which are in its memory. Any reader opens one by its name, as it would a
 * path, and what output_close keeps becomes one. A name is any text but "-". */
#ifndef CLI_WEB_MEMORY_FILES_H
#define CLI_WEB_MEMORY_FILES_H

#include "formats/io/bytes.h"

/* Makes a file of this size, and returns its bytes for the caller to fill. It takes the place of
 * any other of that name. */
uint8_t *memory_file_create(const char *name, size_t size_bytes);

/* Or NULL. The bytes last until the file is removed or replaced. */
const bytes_t *memory_file_find(const char *name);

void memory_file_rename(const char *from, const char *to);

/* As on a disk, a reader that has the file open can go on reading it. */
void memory_file_remove(const char *name);

#endif
