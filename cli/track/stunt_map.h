#ifndef CLI_TRACK_STUNT_MAP_H
#define CLI_TRACK_STUNT_MAP_H

#include "formats/content/yaml.h"

/* Any fault goes to the document's. */
void stunt_map(value_t root, const char *path, unsigned flags);

#endif
