/* Keeps only the last logging of each frame. The rows wait in a temporary file, so memory holds
 * just a few numbers for each logging. */
#ifndef LIB_COMPARE_ROLLBACK_H
#define LIB_COMPARE_ROLLBACK_H

#include "lib/compare/log_frame.h"

/* Zero it to begin. */
typedef struct {
    bool trusts_key;       /* for the caller to set, if the user has named it */
    int64_t replaced_rows; /* once the first frame has been taken */
    size_t next, count;

    FILE *file;
    uint64_t offset; /* where that stands */
    struct logging *loggings;
    size_t capacity;
    int64_t row_count;
    hash_index_t last_rows; /* of each entity, counting through the file */
    bool is_settled;
} rollback_t;

/* Takes a run of rows of one tick, in the file's order. `name` is the file's. */
bool rollback_add(rollback_t *rollback, const log_frame_t *frame, const frame_layout_t *layout,
                  const char *name, fault_t *fault);

/* Then gives the frames that stand, in order. `fault` must be the one that ended the file. */
bool rollback_next(rollback_t *rollback, log_frame_t *frame, const frame_layout_t *layout,
                   const char *name, fault_t *fault);

void rollback_free(rollback_t *rollback);

#endif
