/* The options that settle what race is run. */
#ifndef CLI_RACE_SETUP_OPTIONS_H
#define CLI_RACE_SETUP_OPTIONS_H

#include "cli/common/options.h"
#include "engine/race/setup.h"

extern const option_t setup_options[];

/* Gives a prepared setup. Release its track with track_free, whether or not this succeeds. */
bool setup_from_options(setup_t *setup, const arguments_t *arguments, uint32_t default_seed,
                        fault_t *fault);

#endif
