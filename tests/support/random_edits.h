/* Random changes to a YAML tree, for the tests and the fuzzing of yaml_rewrite. */
#ifndef TESTS_SUPPORT_RANDOM_EDITS_H
#define TESTS_SUPPORT_RANDOM_EDITS_H

#include <jansson.h>
#include <stdint.h>

/* One of the tree's lists or mappings; perhaps the tree itself. */
json_t *random_collection(json_t *tree, uint32_t *random);

/* Text that is often awkward to write, or a small list or mapping of such. */
json_t *random_value(uint32_t *random);

/* Changes, adds, removes, moves or copies one entry. */
void random_edit(json_t *tree, uint32_t *random);

#endif
