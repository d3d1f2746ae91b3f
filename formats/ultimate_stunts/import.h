/* The .track files of Ultimate Stunts. */
#ifndef FORMATS_ULTIMATE_STUNTS_IMPORT_H
#define FORMATS_ULTIMATE_STUNTS_IMPORT_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"

/* One of its tiles becomes a cell, and one of its steps a level. */
enum { ULTIMATE_TILE_METRES = 60, ULTIMATE_STEP_METRES = 18 };

bool ultimate_is_likely(const bytes_t *contents);

/* The YAML begins with comments that say what was approximated. */
bool ultimate_to_yaml(bytes_t *yaml, const bytes_t *contents, const char *path, fault_t *fault);

#endif
