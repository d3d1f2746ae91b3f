/* The options that settle what race is run. */
#ifndef CLI_RACING_SETUP_OPTIONS_H
#define CLI_RACING_SETUP_OPTIONS_H

#include "cli/common/options.h"
#include "engine/race/setup.h"

/* Those that a server has too; and those about who sits at this machine. */
extern const option_t setup_options[];
extern const option_t seat_options[];

extern const char *const gearbox_names[];

/* Adds the options that ask for an event. They point into `texts`. */
void setup_add_options(arguments_t *arguments, const event_t *event, char texts[4][16]);

void setup_check_options(const arguments_t *arguments);

/* Refuses more cars, names or gearboxes than there are players to give them to. */
void setup_check_seat_options(const arguments_t *arguments, int32_t players);

/* Gives the players the names and the gearboxes that the options have for them. */
void setup_seat_players(setup_t *setup, const arguments_t *arguments);

/* Gives a prepared setup, which is a copy of `model` unless that is NULL. Release its track with
 * track_free, whether or not this succeeds. */
bool setup_from_options(setup_t *setup, const arguments_t *arguments, const setup_t *model,
                        fault_t *fault);

#endif
