/* The part of a settings file that is about one device. */
#ifndef FORMATS_SETTINGS_BINDINGS_H
#define FORMATS_SETTINGS_BINDINGS_H

#include "formats/settings/settings_file.h"
#include "formats/yaml/reader.h"

typedef enum {
    DEVICE_KEYS,
    DEVICE_SECOND_KEYS,
    DEVICE_PAD,
    DEVICE_WHEEL,
    DEVICE_NAMED
} device_kind_t;

/* Changes only what the mapping names. A control given to a racing action leaves its old one. */
bool bindings_read(bindings_t *bindings, value_t mapping, device_kind_t kind,
                   control_finder_t *find);

#endif
