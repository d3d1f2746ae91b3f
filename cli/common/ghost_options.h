#ifndef CLI_COMMON_GHOST_OPTIONS_H
#define CLI_COMMON_GHOST_OPTIONS_H

#include "cli/common/options.h"
#include "formats/ghost/pack.h"

extern const option_t ghost_options[];

/* Adds the ghosts that --ghost names, for a race with this setup. One that is cut short is used as
 * far as it goes, with a word on standard error. */
bool pack_from_options(pack_t *pack, const arguments_t *arguments, const setup_t *setup,
                       fault_t *fault);

/* The same for one. `name` is a file, or "best". */
bool pack_add_named(pack_t *pack, const char *name, const setup_t *setup, fault_t *fault);

#endif
