#include "formats/journal/keyframe_index.h"

#include "formats/io/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

void keyframe_index_add(keyframe_index_t *index, uint64_t offset)
{
    index->offsets =
        memory_grow(index->offsets, &index->capacity, index->count + 1, sizeof *index->offsets);
    index->offsets[index->count++] = offset;
}

bool keyframe_index_open(keyframe_index_t *index, const char *path, fault_t *fault)
{
    index->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    index->is_open = index->descriptor >= 0;
    return index->is_open || FAIL(fault, "%s: %s", path, strerror(errno));
}

bool keyframe_index_share(keyframe_index_t *index, int descriptor, fault_t *fault)
{
    index->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    index->is_open = index->descriptor >= 0;
    return index->is_open || FAIL(fault, "cannot keep a replay open: %s", strerror(errno));
}

void keyframe_index_free(keyframe_index_t *index)
{
    if (index->is_open)
        close(index->descriptor);
    memory_free(index->offsets);
    *index = (keyframe_index_t){0};
}
