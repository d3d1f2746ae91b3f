/* A track as YAML text: compiling it, and making a copy of it fit another file. */
#ifndef LIB_EDITOR_TRACK_TEXT_H
#define LIB_EDITOR_TRACK_TEXT_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"
#include "formats/track/track_memory.h"

/* A stunt track may be unfinished. `path` is where its OBJ files are found from. */
bool track_text_compile(track_t *track, const char *path, const bytes_t *text, fault_t *fault);
bool track_text_compiles(const char *path, const bytes_t *text, fault_t *fault);

/* The text of the track at `from`, as it must be at `to` to find the same OBJ files. With
 * `renames`, the track is named after its new file, and never as it was. */
bool track_text_copy(bytes_t *copy, const bytes_t *text, const char *from, const char *to,
                     bool renames, fault_t *fault);

/* Whether it may name an OBJ file. */
bool track_text_may_refer_to_files(const bytes_t *text);

#endif
