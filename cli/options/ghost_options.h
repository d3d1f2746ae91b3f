#ifndef CLI_OPTIONS_GHOST_OPTIONS_H
#define CLI_OPTIONS_GHOST_OPTIONS_H

#include "cli/options/options.h"
#include "lib/ghosts/ghost_set.h"
#include "lib/race/session.h"

extern const option_t ghost_options[];

ghost_list_t ghost_list_from_options(const arguments_t *arguments);

/* Adds the ghosts that --ghost names, for a race with this setup. One that is cut short is used as
 * far as it goes, with a warning on standard error. */
bool ghost_set_from_options(ghost_set_t *ghosts, const arguments_t *arguments, const setup_t *setup,
                            fault_t *fault);

/* The same for the race that a ghost came from: the `load_reference` of export_settings_t. */
bool ghost_set_load_reference(const void *arguments, ghost_set_t *ghosts, const ghost_t *own,
                              fault_t *fault);

/* The same for the ghosts in a session's settings. */
bool ghost_set_from_session(ghost_set_t *ghosts, const race_session_t *session, fault_t *fault);

/* If those include the best, loads it again. */
void ghost_set_renew_best(ghost_set_t *ghosts, const race_session_t *session);

#endif
