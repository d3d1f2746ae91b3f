#ifndef CLI_NET_PASSWORD_H
#define CLI_NET_PASSWORD_H

#include "cli/common/options.h"

/* From --password, or else the environment, which other users cannot see. NULL if there is none. */
const char *password_from_options(const arguments_t *arguments);

#endif
