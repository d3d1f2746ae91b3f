/* Settings files: see chicane-settings(5). */
#ifndef FORMATS_SETTINGS_SETTINGS_FILE_H
#define FORMATS_SETTINGS_SETTINGS_FILE_H

#include "engine/state/setup.h"
#include "formats/io/bytes.h"
#include "formats/io/fault.h"
#include "formats/settings/control_text.h"

enum { MAX_NAMED_DEVICES = 8, MAX_CHOICE_BYTES = 4095 };

typedef struct {
    char name[MAX_NAME_BYTES + 1];
    /* The last to be chosen in the menu, as a name or a path; or empty. */
    char car[MAX_CHOICE_BYTES + 1], track[MAX_CHOICE_BYTES + 1];
    bool uses_mph, shifts_by_hand, is_full_screen, shows_frame_counter;
    int32_t music_percent, effects_percent;
    bindings_t keys, second_keys, pad, wheel;
    bindings_t devices[MAX_NAMED_DEVICES];
    size_t device_count;
} settings_t;

/* The built-in settings, and over them those of a file, unless `path` is NULL. */
bool settings_load(settings_t *settings, const char *path, control_finder_t *find, fault_t *fault);

/* The same for a file's text, which may be empty. */
bool settings_parse(settings_t *settings, const char *name, const bytes_t *text,
                    control_finder_t *find, fault_t *fault);

/* Whether they are the same in all that settings_save writes. */
bool settings_agree(const settings_t *a, const settings_t *b);

/* A listed device with just this name, or else the first with a part of it; or else the pad or the
 * wheel. */
bindings_t *settings_of_device(settings_t *settings, const char *name, bool is_pad);

/* Lists a device, with the controls of `like` and the feel of the wheel. Returns NULL if the list
 * is full. */
bindings_t *settings_add_device(settings_t *settings, const char *name, const bindings_t *like);

#endif
