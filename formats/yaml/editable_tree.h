/* YAML as a tree to change or to build, and to write in the style of the built-in files. It is made
 * of Jansson's objects, arrays and strings; a number keeps the spelling that it had. */
#ifndef FORMATS_YAML_EDITABLE_TREE_H
#define FORMATS_YAML_EDITABLE_TREE_H

#include "formats/io/bytes.h"
#include "formats/yaml/reader.h"

#include <jansson.h>

/* Keys are normalised to snake_case, and aliases are expanded. Returns NULL on a fault. */
json_t *yaml_tree_read(value_t root);

/* The same from a text. One that is empty, or all comments, gives an empty mapping. */
json_t *yaml_tree_parse(const char *name, const bytes_t *text, fault_t *fault);

/* As yaml_tree_parse, and after success leaves the document to be closed. */
json_t *yaml_tree_open(document_t *document, const char *name, const bytes_t *text, fault_t *fault);

/* A key as a tree spells it, to be freed. */
char *yaml_tree_key(const char *spelling);

/* Goes through a list or a mapping. */
typedef struct {
    json_t *collection;
    size_t steps;    /* so far */
    const char *key; /* of the last value given; NULL in a list, and past the end */
    void *next_pair;
} yaml_tree_cursor_t;

yaml_tree_cursor_t yaml_tree_cursor(json_t *collection);
json_t *yaml_tree_next(yaml_tree_cursor_t *cursor); /* NULL after the last */

/* Whether it holds only strings, arrays and objects, and no deeper than a file may. */
bool yaml_tree_is_sound(json_t *tree);

/* Whether the built-in files would have it between brackets. */
bool yaml_tree_fits_on_a_line(json_t *value);

/* A whole new text. To change one that exists, see rewrite.h. */
void yaml_tree_write(bytes_t *text, json_t *tree);

/* A value read as a list, in which a single one counts as one, and an empty one or NULL as none. */
size_t yaml_tree_count(const json_t *list);
json_t *yaml_tree_item(const json_t *list, size_t index); /* NULL past the end */

/* A key's value as a list. One that was single, empty or missing is first made into one. */
json_t *yaml_tree_list(json_t *mapping, const char *key);

/* As the readers would take it; or `fallback` if it is missing. */
double yaml_tree_number(const json_t *mapping, const char *key, double fallback);

void yaml_tree_set_number(json_t *mapping, const char *key, double number);
void yaml_tree_set_text(json_t *mapping, const char *key, const char *text);

#endif
