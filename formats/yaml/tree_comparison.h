/* How one of editable_tree.h's trees differs from another. */
#ifndef FORMATS_YAML_TREE_COMPARISON_H
#define FORMATS_YAML_TREE_COMPARISON_H

#include <jansson.h>
#include <stdbool.h>

/* Whether they are equal, where a single value may stand for a list of one that is wanted, and an
 * empty value for an empty list. So yaml_tree_list makes no difference. */
bool yaml_tree_reads_as(json_t *found, json_t *wanted);

typedef enum { ITEM_IS_NEW, ITEM_STAYS, ITEM_MOVES } item_fate_t;

typedef struct {
    item_fate_t fate;
    size_t source; /* its index in the old list, unless it is new */
} item_origin_t;

/* Where each item of `wanted` comes from, to be freed. Those that stay are in their old order, and
 * may have been changed; those that move have not. */
item_origin_t *yaml_list_align(json_t *old, json_t *wanted);

#endif
