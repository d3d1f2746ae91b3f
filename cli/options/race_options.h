/* The options that say what race is run, and how. */
#ifndef CLI_OPTIONS_RACE_OPTIONS_H
#define CLI_OPTIONS_RACE_OPTIONS_H

#include "cli/options/options.h"
#include "lib/race/session.h"

/* Those that a server has too; and those about who sits at this machine. */
extern const option_t setup_options[];
extern const option_t seat_options[];

extern const char *const gearbox_names[];

driver_t driver_from_options(const arguments_t *arguments);

/* From whichever of the race, recording, ghost and network options were given. */
race_settings_t race_settings_from_options(const arguments_t *arguments);

/* Refuses more cars, names or gearboxes than there are players to give them to. */
void race_check_seat_options(const arguments_t *arguments, int32_t players);

/* Plans a session, and then makes that check. */
bool race_plan_from_options(race_session_t *session, const race_settings_t *settings,
                            const arguments_t *arguments, fault_t *fault);

#endif
