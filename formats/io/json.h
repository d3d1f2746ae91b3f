#ifndef FORMATS_IO_JSON_H
#define FORMATS_IO_JSON_H

#include <jansson.h>

/* Bytes that are not UTF-8 become U+FFFD. NULL becomes null. */
json_t *json_text(const char *text);

/* Writes a value on one line, with no line end, and releases it. */
void json_write(FILE *file, json_t *value);

#endif
