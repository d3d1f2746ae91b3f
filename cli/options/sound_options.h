#ifndef CLI_OPTIONS_SOUND_OPTIONS_H
#define CLI_OPTIONS_SOUND_OPTIONS_H

#include "cli/options/options.h"

extern const option_t sound_options[];
extern const char *const tune_names[];

int32_t tune_from_options(const arguments_t *arguments);

#endif
