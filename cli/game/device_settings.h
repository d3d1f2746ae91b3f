/* The user's settings, and the devices that they are for. */
#ifndef CLI_GAME_DEVICE_SETTINGS_H
#define CLI_GAME_DEVICE_SETTINGS_H

#include "cli/options/options.h"
#include "formats/settings/settings_file.h"
#include "ports/pc/platform/pads.h"

/* From the file that --settings names, or else the usual one if it is there. */
bool settings_from_options(settings_t *settings, const arguments_t *arguments, fault_t *fault);

/* A bindings_chooser_t, whose context is the settings. */
const bindings_t *devices_choose(const void *settings, const char *name, bool is_pad);

#endif
