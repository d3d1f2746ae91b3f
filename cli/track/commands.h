#ifndef CLI_TRACK_COMMANDS_H
#define CLI_TRACK_COMMANDS_H

#include "cli/options/options.h"

verdict_t track_list(const arguments_t *arguments);
verdict_t track_check(const arguments_t *arguments);

#endif
