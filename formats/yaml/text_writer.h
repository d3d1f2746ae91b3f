/* For importers that write YAML a line at a time. */
#ifndef FORMATS_YAML_TEXT_WRITER_H
#define FORMATS_YAML_TEXT_WRITER_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"

void yaml_add_text(bytes_t *yaml, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends UTF-8 text in double quotes, with escapes. */
void yaml_add_quoted(bytes_t *yaml, const char *text);

#endif
