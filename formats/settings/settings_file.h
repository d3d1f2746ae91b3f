/* Settings files: see chicane-settings(5). */
#ifndef FORMATS_SETTINGS_SETTINGS_FILE_H
#define FORMATS_SETTINGS_SETTINGS_FILE_H

#include "engine/drivers/controls.h"
#include "engine/state/setup.h"
#include "formats/io/fault.h"

enum { MAX_NAMED_DEVICES = 8 };

typedef struct {
    char name[MAX_NAME_BYTES + 1];
    bool uses_mph, shifts_by_hand, is_full_screen, shows_frame_counter;
    bindings_t keys, second_keys, pad, wheel;
    bindings_t devices[MAX_NAMED_DEVICES];
    size_t device_count;
} settings_t;

/* The platform's number for a key, or for a pad's button or axis; or -1. */
typedef int32_t control_finder_t(control_kind_t kind, const char *name);

/* The built-in settings, and over them those of a file, unless `path` is NULL. */
bool settings_load(settings_t *settings, const char *path, control_finder_t *find, fault_t *fault);

#endif
