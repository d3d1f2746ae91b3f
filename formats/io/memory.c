#include "formats/io/memory.h"

#include "formats/io/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

void *memory_require(void *allocated)
{
    if (allocated == NULL) {
        fputs("chicane: out of memory\n", stderr);
        exit(verdict_exit_status(VERDICT_ERROR));
    }
    return allocated;
}

void *memory_zeroed(size_t count, size_t size_bytes)
{
    return memory_require(calloc(count != 0 ? count : 1, size_bytes));
}

void *memory_for_pictures(size_t size_bytes)
{
    enum { LARGE_PAGE_BYTES = 2 << 20 };
    const size_t rounded = (size_bytes / LARGE_PAGE_BYTES + 1) * LARGE_PAGE_BYTES;
    void *memory = memory_require(aligned_alloc(LARGE_PAGE_BYTES, rounded));
    madvise(memory, rounded, MADV_HUGEPAGE);
    return memory;
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_bytes)
{
    if (items != NULL && needed <= *capacity)
        return items;
    *capacity = needed + *capacity + 1;
    return memory_require(reallocarray(items, *capacity, item_bytes));
}

char *memory_format(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return memory_require(length >= 0 ? text : NULL);
}
