#ifndef CLI_OPTIONS_NETWORK_OPTIONS_H
#define CLI_OPTIONS_NETWORK_OPTIONS_H

#include "cli/options/options.h"

extern const option_t server_options[];
extern const option_t connection_options[];

/* Refuses the options that only the server can set. */
void connection_check_options(const arguments_t *arguments);

/* The one given, or else the environment's, which other users cannot see. NULL if there is none. */
const char *password_or_default(const char *given);

#endif
