#ifndef CLI_TRACK_IMPORT_H
#define CLI_TRACK_IMPORT_H

#include "cli/common/options.h"

verdict_t track_import(const arguments_t *arguments);

#endif
