#ifndef CLI_COMMON_GHOST_OPTIONS_H
#define CLI_COMMON_GHOST_OPTIONS_H

#include "cli/common/options.h"
#include "formats/ghost/pack.h"

extern const option_t ghost_options[];

/* Adds the ghosts that --ghost names, for a race with this setup. One that is cut short is used as
 * far as it goes, with a word on standard error. */
bool pack_from_options(pack_t *pack, const arguments_t *arguments, const setup_t *setup,
                       fault_t *fault);

/* The same for the race that a ghost came from. */
bool pack_for_ghost(pack_t *pack, const arguments_t *arguments, const ghost_t *ghost,
                    fault_t *fault);

/* If --ghost asks for the best, makes that the present one. */
void pack_renew_best(pack_t *pack, const arguments_t *arguments, const setup_t *setup);

#endif
