/* The text that the editor starts with. */
#ifndef LIB_EDITOR_INITIAL_TEXT_H
#define LIB_EDITOR_INITIAL_TEXT_H

#include "lib/editor/editor.h"

/* The file's text; or, for a new file, a copy of `from` or a minimal track of `kind`. */
bool editor_initial_text(bytes_t *text, const char *path, const editor_options_t *options,
                         fault_t *fault);

#endif
