/* YAML's merge key, `<<: *other`, which libyaml leaves to its callers. */
#ifndef FORMATS_CONTENT_YAML_MERGE_H
#define FORMATS_CONTENT_YAML_MERGE_H

#include "formats/content/yaml.h"

/* Replaces each merge key with the pairs that it brings. A mapping's own keys win, and then those
 * of the first mapping merged. */
bool yaml_apply_merges(document_t *document);

#endif
