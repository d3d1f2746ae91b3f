/* Allocation that cannot fail. Every size that a file can ask for is limited before it gets here,
 * so running out is the machine's trouble: the program says so and exits with status 2. */
#ifndef FORMATS_IO_MEMORY_H
#define FORMATS_IO_MEMORY_H

#include <stddef.h>

#define NEVER_NULL __attribute__((returns_nonnull))

/* For what a library has allocated. */
void *memory_require(void *allocated) NEVER_NULL;

void *memory_zeroed(size_t count, size_t size_bytes) NEVER_NULL;

/* For megabytes that are gone through out of order: it is aligned, asks for large pages, and is not
 * cleared. */
void *memory_for_pictures(size_t size_bytes) NEVER_NULL;

/* Makes an array hold at least `needed` items, doubling as it goes. */
void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_bytes) NEVER_NULL;

char *memory_format(const char *format, ...) NEVER_NULL __attribute__((format(printf, 1, 2)));

#endif
