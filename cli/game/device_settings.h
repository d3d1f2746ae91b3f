/* The user's settings, and the devices that they are for. */
#ifndef CLI_GAME_DEVICE_SETTINGS_H
#define CLI_GAME_DEVICE_SETTINGS_H

#include "cli/options/options.h"
#include "formats/settings/settings_file.h"
#include "ports/pc/platform/pads.h"

/* The file that --settings names, or else the usual one; or NULL if there is no home. Free it. */
char *settings_path_from_options(const arguments_t *arguments);

/* The usual file need not be there. */
bool settings_from_options(settings_t *settings, const arguments_t *arguments, fault_t *fault);

/* A bindings_chooser_t, whose context is the settings. */
const bindings_t *devices_choose(void *settings, const char *name, bool is_pad);

#endif
