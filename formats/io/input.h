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

/* Reads a whole file, and leaves a zero byte after it. */
bool input_load(bytes_t *contents, const char *path, size_t limit_mib, fault_t *fault);

#endif
