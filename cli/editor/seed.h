/* The text that the editor starts from. */
#ifndef CLI_EDITOR_SEED_H
#define CLI_EDITOR_SEED_H

#include "cli/editor/editor.h"
#include "formats/io/bytes.h"

/* That of the file; or, if there is none yet, what --from or --kind asks for. */
bool seed_load(bytes_t *text, const char *path, const editor_options_t *options, fault_t *fault);

#endif
