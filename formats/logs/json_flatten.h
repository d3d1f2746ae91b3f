/* Goes through one object of JSON, and gives each value under its path, such as pos.x or v[2].
 * Jansson cannot serve, since it keeps no number's spelling and refuses two things that logs are
 * full of: 64-bit hashes, and NaN. */
#ifndef FORMATS_LOGS_JSON_FLATTEN_H
#define FORMATS_LOGS_JSON_FLATTEN_H

#include "formats/journal/table.h"

typedef struct {
    /* For the caller to set. A value has no quotes or escapes, and null, [] and {} are empty.
     * Returning false stops the walk. */
    bool (*take)(void *context, const char *path, const char *value, bool is_string);
    void *context;

    const char *problem; /* why it failed; NULL if `take` stopped it */
    const char *next;    /* where */
    bytes_t values;      /* which last until the next walk */
    char path[MAX_COLUMN_NAME_BYTES + 1];
} json_flattener_t;

bool json_flatten(json_flattener_t *flattener, const char *text, size_t size);

#endif
