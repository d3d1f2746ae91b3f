#ifndef CLI_TRACK_MAP_H
#define CLI_TRACK_MAP_H

#include "cli/common/options.h"
#include "formats/content/yaml.h"

verdict_t track_map(const arguments_t *arguments);

/* Any fault goes to the document's. */
void stunt_map(value_t root, const char *path, unsigned flags);

#endif
