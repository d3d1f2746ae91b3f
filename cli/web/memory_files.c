/* The C library reaches files through WASI's system calls. They are answered here, so that the page
 * need not. */
#include "cli/web/memory_files.h"

#include "formats/io/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <wasi/api.h>

enum { FIRST_DESCRIPTOR = 3 };

typedef struct file {
    char *name; /* NULL once it has been removed */
    bytes_t contents;
    size_t open_count;
    struct file *next;
} file_t;

typedef struct {
    file_t *file; /* NULL if the descriptor is free */
    uint64_t offset;
} opening_t;

static file_t *named_files;
static opening_t *openings;
static size_t opening_count, opening_capacity;

static file_t **link_to(const char *name)
{
    file_t **link = &named_files;
    while (*link != NULL && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    return link;
}

static void free_if_unused(file_t *file)
{
    if (file->name != NULL || file->open_count != 0)
        return;
    bytes_free(&file->contents);
    memory_free(file);
}

void memory_file_remove(const char *name)
{
    file_t **link = link_to(name);
    file_t *file = *link;
    if (file == NULL)
        return;
    *link = file->next;
    memory_free(file->name);
    file->name = NULL;
    free_if_unused(file);
}

uint8_t *memory_file_create(const char *name, size_t size_bytes)
{
    file_t *file = memory_zeroed(1, sizeof *file);
    file->name = memory_format("%s", name);
    memory_file_remove(name);
    file->next = named_files;
    named_files = file;
    uint8_t *data = bytes_room(&file->contents, size_bytes);
    file->contents.size = size_bytes;
    return data;
}

void memory_file_rename(const char *from, const char *to)
{
    file_t *file = *link_to(from);
    if (file == NULL || strcmp(from, to) == 0)
        return;
    char *name = memory_format("%s", to);
    memory_file_remove(name);
    memory_free(file->name);
    file->name = name;
}

const bytes_t *memory_file_find(const char *name)
{
    const file_t *file = *link_to(name);
    return file != NULL ? &file->contents : NULL;
}

/* NULL for one that is not open, as the standard streams never are. */
static opening_t *opening_of(int descriptor)
{
    const size_t index = (size_t)descriptor - FIRST_DESCRIPTOR;
    return index < opening_count && openings[index].file != NULL ? &openings[index] : NULL;
}

static int add_opening(opening_t opening)
{
    size_t index = 0;
    while (index < opening_count && openings[index].file != NULL)
        index++;
    if (index == opening_count)
        openings = memory_grow(openings, &opening_capacity, ++opening_count, sizeof *openings);
    openings[index] = opening;
    opening.file->open_count++;
    return (int)index + FIRST_DESCRIPTOR;
}

FILE *fopen(const char *restrict name, const char *restrict mode)
{
    if (*mode == 'w')
        memory_file_create(name, 0);
    file_t *file = *link_to(name);
    if (file == NULL) {
        errno = ENOENT;
        return NULL;
    }
    return memory_require(fdopen(add_opening((opening_t){.file = file}), mode));
}

/* The two do not share their offset, and input_reopen_copy does not need that. */
int dup(int descriptor)
{
    const opening_t *opening = opening_of(descriptor);
    if (opening == NULL) {
        errno = EBADF;
        return -1;
    }
    return add_opening(*opening);
}

/* Defines what the C library would otherwise import. */
#define SYSTEM_CALL(name, ...)                                                 \
    int name(__VA_ARGS__) __asm__("__imported_wasi_snapshot_preview1_" #name); \
    int name(__VA_ARGS__)

SYSTEM_CALL(fd_pread, int descriptor, const __wasi_iovec_t parts[], size_t part_count,
            uint64_t offset, size_t *count)
{
    const opening_t *opening = opening_of(descriptor);
    if (opening == NULL)
        return EBADF;
    const bytes_t *contents = &opening->file->contents;
    *count = 0;
    for (size_t i = 0; i < part_count && offset < contents->size; i++) {
        const size_t left = contents->size - (size_t)offset;
        const size_t size = parts[i].buf_len < left ? parts[i].buf_len : left;
        memcpy(parts[i].buf, contents->data + offset, size);
        offset += size;
        *count += size;
    }
    return 0;
}

SYSTEM_CALL(fd_read, int descriptor, const __wasi_iovec_t parts[], size_t part_count, size_t *count)
{
    opening_t *opening = opening_of(descriptor);
    if (opening == NULL)
        return EBADF;
    fd_pread(descriptor, parts, part_count, opening->offset, count);
    opening->offset += *count;
    return 0;
}

/* Our writers only add to the end. */
SYSTEM_CALL(fd_write, int descriptor, const __wasi_ciovec_t parts[], size_t part_count,
            size_t *count)
{
    opening_t *opening = opening_of(descriptor);
    if (opening == NULL)
        return EBADF;
    bytes_t *contents = &opening->file->contents;
    if (opening->offset != contents->size)
        return ESPIPE;
    for (size_t i = 0; i < part_count; i++)
        bytes_add(contents, parts[i].buf, parts[i].buf_len);
    *count = contents->size - (size_t)opening->offset;
    opening->offset = contents->size;
    return 0;
}

SYSTEM_CALL(fd_seek, int descriptor, int64_t distance, int whence, uint64_t *offset)
{
    opening_t *opening = opening_of(descriptor);
    if (opening == NULL)
        return EBADF;
    const uint64_t from = whence == SEEK_SET   ? 0
                          : whence == SEEK_CUR ? opening->offset
                                               : opening->file->contents.size;
    if (from + (uint64_t)distance > INT64_MAX)
        return EINVAL;
    *offset = opening->offset = from + (uint64_t)distance;
    return 0;
}

SYSTEM_CALL(fd_close, int descriptor)
{
    opening_t *opening = opening_of(descriptor);
    if (opening == NULL)
        return EBADF;
    opening->file->open_count--;
    free_if_unused(opening->file);
    opening->file = NULL;
    return 0;
}

SYSTEM_CALL(fd_filestat_get, int descriptor, __wasi_filestat_t *status)
{
    const opening_t *opening = opening_of(descriptor);
    if (opening == NULL)
        return EBADF;
    *status = (__wasi_filestat_t){.filetype = __WASI_FILETYPE_REGULAR_FILE,
                                  .size = opening->file->contents.size};
    return 0;
}

SYSTEM_CALL(fd_fdstat_get, int descriptor, __wasi_fdstat_t *status)
{
    *status = (__wasi_fdstat_t){.fs_filetype = __WASI_FILETYPE_REGULAR_FILE};
    return opening_of(descriptor) != NULL ? 0 : EBADF;
}

SYSTEM_CALL(fd_fdstat_set_flags, int descriptor, int flags)
{
    return opening_of(descriptor) == NULL ? EBADF : flags != 0 ? ENOTSUP : 0;
}
