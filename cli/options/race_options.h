/* The options that say what race is run, how and where, and what is kept of it. */
#ifndef CLI_OPTIONS_RACE_OPTIONS_H
#define CLI_OPTIONS_RACE_OPTIONS_H

#include "cli/options/options.h"
#include "lib/race/session.h"

/* Those that a server has too; and those about who sits at this machine. */
extern const option_t setup_options[];
extern const option_t seat_options[];

extern const option_t recording_options[], server_options[], connection_options[];
extern const char *const gearbox_names[];

driver_t driver_from_options(const arguments_t *arguments);

/* From whichever of the race, recording, ghost and network options were given. */
race_settings_t race_settings_from_options(const arguments_t *arguments);

/* Refuses more cars, names or gearboxes than there are players to give them to. */
void race_check_seat_options(const arguments_t *arguments, int32_t players);

/* Plans a session, and then makes that check. */
bool race_plan_from_options(race_session_t *session, const race_settings_t *settings,
                            const arguments_t *arguments, fault_t *fault);

/* Refuses outputs that would get in each other's way, or replace an input. */
void recording_check_options(const arguments_t *arguments, bool is_piped);

/* Refuses the options that only the server can set. */
void connection_check_options(const arguments_t *arguments);

/* The one given, or else the environment's, which other users cannot see. NULL if there is none. */
const char *password_or_default(const char *given);

#endif
