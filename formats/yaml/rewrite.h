/* Changes a YAML text so that it reads as a given tree, and leaves the rest of it byte for byte.
 *
 * No comment is lost. Those in or beside something that is removed stay where it was, on lines of
 * their own. An item of a block list that moves takes along those in, beside and just above it.
 * A change to a value that an anchor shares changes that place alone. */
#ifndef FORMATS_YAML_REWRITE_H
#define FORMATS_YAML_REWRITE_H

#include "formats/yaml/editable_tree.h"

/* `wanted` is a mapping such as yaml_tree_parse gives: its keys are in snake_case, and its scalars
 * are strings. The result is read back before it is given; on a fault, it is left empty. */
bool yaml_rewrite(bytes_t *result, const char *name, const bytes_t *original, json_t *wanted,
                  fault_t *fault);

#endif
