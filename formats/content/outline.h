/* YAML as a tree to change or to build, and to write in the style of the built-in files. It is made
 * of Jansson's objects, arrays and strings; a number keeps the spelling that it had. */
#ifndef FORMATS_CONTENT_OUTLINE_H
#define FORMATS_CONTENT_OUTLINE_H

#include "formats/content/yaml.h"
#include "formats/io/bytes.h"

#include <jansson.h>

/* Keys get their usual spelling, and aliases are written out. Returns NULL on a fault. */
json_t *outline_read(value_t root);

void outline_write(bytes_t *text, json_t *outline);

/* A key's value as a list. One that was lone, empty or missing is first made into one. */
json_t *outline_list(json_t *mapping, const char *key);

/* As the readers would take it; or `fallback` if it is missing. */
double outline_number(const json_t *mapping, const char *key, double fallback);

void outline_set_number(json_t *mapping, const char *key, double number);
void outline_set_text(json_t *mapping, const char *key, const char *text);

#endif
