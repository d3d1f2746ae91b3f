#ifndef CLI_OPTIONS_GHOST_OPTIONS_H
#define CLI_OPTIONS_GHOST_OPTIONS_H

#include "cli/options/options.h"
#include "formats/replay/replay.h"
#include "lib/ghosts/ghost_set.h"
#include "lib/race/session.h"

extern const option_t ghost_options[];

void ghost_warn(const fault_t *warning);

ghost_list_t ghost_list_from_options(const arguments_t *arguments);

/* Adds the ghosts that --ghost names, for this replay's race. One that is cut short is used as far
 * as it goes, with a warning on standard error. */
bool ghost_set_from_options(ghost_set_t *ghosts, const arguments_t *arguments,
                            const replay_t *replay, fault_t *fault);

/* The same for the race that a ghost came from: the `load_ghosts_beside` of export_settings_t; and
 * its `load_reference`, which allows only one. */
bool ghost_set_load_beside(const void *arguments, ghost_set_t *ghosts, const ghost_t *own,
                           fault_t *fault);
bool ghost_set_load_reference(const void *arguments, ghost_set_t *ghosts, const ghost_t *own,
                              fault_t *fault);

/* The same for the ghosts in a session's settings. */
bool ghost_set_from_session(ghost_set_t *ghosts, const race_session_t *session, fault_t *fault);

#endif
