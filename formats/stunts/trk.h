/* The tracks of Stunts (1990), alone in a .TRK file or inside an .RPL. */
#ifndef FORMATS_STUNTS_TRK_H
#define FORMATS_STUNTS_TRK_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"

/* By its name or, failing that, by what it holds. */
bool trk_is_likely(const char *path, const bytes_t *contents);

/* Adds the text of the same track as a YAML file. That begins with a line of comment for each thing
 * that the game leaves out, and then one for the author. */
bool trk_to_yaml(bytes_t *yaml, const bytes_t *contents, const char *path, fault_t *fault);

#endif
