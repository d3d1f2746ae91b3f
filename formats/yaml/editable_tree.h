/* YAML as a tree to change or to build, and to write in the style of the built-in files. It is made
 * of Jansson's objects, arrays and strings; a number keeps the spelling that it had. */
#ifndef FORMATS_YAML_EDITABLE_TREE_H
#define FORMATS_YAML_EDITABLE_TREE_H

#include "formats/io/bytes.h"
#include "formats/yaml/reader.h"

#include <jansson.h>

/* Keys are normalised to snake_case, and aliases are expanded. Returns NULL on a fault. */
json_t *yaml_tree_read(value_t root);

void yaml_tree_write(bytes_t *text, json_t *tree);

/* A key's value as a list. One that was single, empty or missing is first made into one. */
json_t *yaml_tree_list(json_t *mapping, const char *key);

/* As the readers would take it; or `fallback` if it is missing. */
double yaml_tree_number(const json_t *mapping, const char *key, double fallback);

void yaml_tree_set_number(json_t *mapping, const char *key, double number);
void yaml_tree_set_text(json_t *mapping, const char *key, const char *text);

#endif
