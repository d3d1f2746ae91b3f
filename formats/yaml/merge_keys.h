/* YAML's merge key, `<<: *other`, which libyaml leaves to its callers. */
#ifndef FORMATS_YAML_MERGE_KEYS_H
#define FORMATS_YAML_MERGE_KEYS_H

#include "formats/yaml/reader.h"

/* Replaces each merge key with the pairs that it brings. A mapping's own keys win, and then those
 * of the first mapping merged. */
bool yaml_apply_merges(document_t *document);

#endif
