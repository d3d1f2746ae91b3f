/* The tracks that LayOut, an editor for OutRun, exports for CannonBall. */
#ifndef FORMATS_CANNONBALL_IMPORT_H
#define FORMATS_CANNONBALL_IMPORT_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"

/* It has no magic number, so this goes by its name, or else by its size and its version. */
bool cannonball_is_likely(const char *path, const bytes_t *contents);

/* Adds the text of a road track like it. That begins with a line of comment for each thing that was
 * approximated or left out. */
bool cannonball_to_yaml(bytes_t *yaml, const bytes_t *contents, const char *path, fault_t *fault);

#endif
