/* The tile models that a track can use: its own, and then the built-in ones. */
#ifndef FORMATS_TILES_LIBRARY_H
#define FORMATS_TILES_LIBRARY_H

#include "formats/tiles/design.h"

#define BUILTIN_MODELS "tile-models"

enum { MAX_DESIGNS = 256 };

typedef struct {
    value_t roots[2];
    document_t builtin;
    design_t designs[MAX_DESIGNS]; /* those that have been used */
    size_t count, face_count;
} library_t;

/* `track` is the root of a track file. Close the library whether or not this succeeds. */
bool library_open(library_t *library, value_t track);
void library_close(library_t *library);

/* Finds the entry of a list, "models" or "sections", that a value names. */
bool library_find(value_t *entry, const library_t *library, const char *list, value_t name);

/* Reads a model, the first time that it is named. */
bool library_design(int32_t *index, library_t *library, value_t name);

/* The same, for a built-in name that no file has given. The second prefers the track's own. */
bool library_builtin_design(int32_t *index, library_t *library, const char *name);
bool library_named_design(int32_t *index, library_t *library, const char *name);

/* Changes `index` to that of the same model without some cells. `place` is for a complaint. */
bool library_clipped_design(int32_t *index, library_t *library, cell_set_t omitted, value_t place);

#endif
