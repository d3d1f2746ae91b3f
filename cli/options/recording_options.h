/* The options that say how long a race is run, and what is kept of it. */
#ifndef CLI_OPTIONS_RECORDING_OPTIONS_H
#define CLI_OPTIONS_RECORDING_OPTIONS_H

#include "cli/options/options.h"

extern const option_t recording_options[];

/* Refuses outputs that would get in each other's way, or replace an input. */
void recording_check_options(const arguments_t *arguments, bool is_piped);

#endif
