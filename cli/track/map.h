#ifndef CLI_TRACK_MAP_H
#define CLI_TRACK_MAP_H

#include "cli/common/options.h"

verdict_t track_map(const arguments_t *arguments);

#endif
