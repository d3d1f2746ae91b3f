/* One key of a YAML mapping as a row of the editor's panel: a number, a choice, or a text. */
#ifndef LIB_EDITOR_TREE_FIELD_H
#define LIB_EDITOR_TREE_FIELD_H

#include "formats/io/fault.h"
#include "lib/editor/panel_row.h"

#include <jansson.h>

typedef struct {
    const char *key;
    json_t *mapping; /* NULL if it cannot have the key just now */

    double fallback, step, low, high; /* of a number, which has a step */
    const char *unit;

    const char *const *choices; /* ends with NULL */
    const char *usual;          /* the choice or the text where the key is left out */

    const char *unset; /* shown where it is left out, if no one value stands for that */
} tree_field_t;

void tree_field_show(const tree_field_t *field, panel_row_t *line);

/* A key that comes to its default is left out. */
void tree_field_step(const tree_field_t *field, int32_t direction, fault_t *error);

#endif
