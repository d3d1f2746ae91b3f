/* Where a journal's keyframes are in its file. What lies between two of them depends on nothing
 * before it, so a new journal can take it over as it is. */
#ifndef FORMATS_JOURNAL_KEYFRAME_INDEX_H
#define FORMATS_JOURNAL_KEYFRAME_INDEX_H

#include "formats/io/fault.h"

#include <stddef.h>
#include <stdint.h>

/* Zero it to begin. */
typedef struct {
    uint64_t *offsets; /* of keyframe N, which is row N * KEY_INTERVAL_ROWS */
    size_t count, capacity;
    bool is_open;
    int descriptor; /* which keeps the file, even once it is replaced or removed */
} keyframe_index_t;

void keyframe_index_add(keyframe_index_t *index, uint64_t offset);

/* Each gives the index its file: by name, or by a descriptor that stays the caller's. */
bool keyframe_index_open(keyframe_index_t *index, const char *path, fault_t *fault);
bool keyframe_index_share(keyframe_index_t *index, int descriptor, fault_t *fault);

void keyframe_index_free(keyframe_index_t *index);

#endif
