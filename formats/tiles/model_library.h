/* The tile models that a track can use: its own, and then the built-in ones. */
#ifndef FORMATS_TILES_MODEL_LIBRARY_H
#define FORMATS_TILES_MODEL_LIBRARY_H

#include "formats/tiles/parsed_model.h"

#define BUILTIN_MODELS "tile-models"

enum { MAX_LIBRARY_MODELS = 256 };

typedef struct {
    value_t roots[2];
    document_t builtin;
    parsed_model_t models[MAX_LIBRARY_MODELS]; /* those that have been used */
    size_t count, face_count;
} model_library_t;

/* `track` is the root of a track file. Close the library whether or not this succeeds. */
bool library_open(model_library_t *library, value_t track);
void library_close(model_library_t *library);

/* Finds the entry of a list, "models" or "sections", that a value names. */
bool library_find(value_t *entry, const model_library_t *library, const char *list, value_t name);

/* Reads a model, the first time that it is named. */
bool library_load(int32_t *index, model_library_t *library, value_t name);

/* The same, for a built-in name that no file has given. The second prefers the track's own. */
bool library_load_builtin(int32_t *index, model_library_t *library, const char *name);
bool library_load_named(int32_t *index, model_library_t *library, const char *name);

/* Changes `index` to that of the same model without some cells. `place` is for an error message. */
bool library_load_clipped(int32_t *index, model_library_t *library, cell_set_t omitted,
                          value_t place);

#endif
