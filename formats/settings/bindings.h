/* The part of a settings file that is about one device. */
#ifndef FORMATS_SETTINGS_BINDINGS_H
#define FORMATS_SETTINGS_BINDINGS_H

#include "formats/settings/control_text.h"
#include "formats/yaml/reader.h"

#include <jansson.h>

extern const char *const action_names[ACTION_COUNT];

/* Changes only what the mapping names. A control given to a racing action leaves its old one. */
bool bindings_read(bindings_t *bindings, value_t mapping, device_kind_t kind,
                   control_finder_t *find);

/* In a mapping that was `read` as one thing, sets each action that is `wanted` otherwise. Returns
 * whether there were any. */
bool bindings_write(json_t *mapping, const bindings_t *read, const bindings_t *wanted,
                    control_namer_t *name);

#endif
