/* Allocation that does not return on failure, so that callers need no checks. Every size that a
 * file can ask for is limited before it gets here, so running out is the machine's trouble.
 *
 * Inside memory_try, running out releases all that the scope holds and returns from there; that is
 * how the public API reports it. Outside, it calls the program's handler. */
#ifndef FORMATS_IO_MEMORY_H
#define FORMATS_IO_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#define NEVER_NULL __attribute__((returns_nonnull))

void *memory_zeroed(size_t count, size_t size_bytes) NEVER_NULL;
void *memory_resize(void *block, size_t size_bytes) NEVER_NULL;

/* Makes an array hold at least `needed` items, doubling as it goes. */
void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_bytes) NEVER_NULL;

/* For megabytes that are gone through out of order: it is aligned, asks for large pages, and is not
 * cleared. */
void *memory_for_pictures(size_t size_bytes) NEVER_NULL;

char *memory_format(const char *format, ...) NEVER_NULL __attribute__((format(printf, 1, 2)));

/* For any block from malloc. Code that can run in a scope must use this, and not free. */
void memory_free(void *block);

/* Runs out of memory if what a library has allocated is NULL. */
void *memory_require(void *allocated) NEVER_NULL;

/* The same, and has the scope release it if need be: by a function, or else as a block. */
void *memory_track(void *resource, void (*release)(void *resource)) NEVER_NULL;

/* For a resource that its owner is about to release. */
void memory_untrack(const void *resource, void (*release)(void *resource));

/* Zero it to begin. */
typedef struct {
    struct tracked_resource *resources;
    size_t count, capacity;
    bool has_failed;
} memory_scope_t;

/* Returns false if memory runs out in the job, or ever has in that scope. */
bool memory_try(memory_scope_t *scope, void (*job)(void *context), void *context);

void memory_scope_release(memory_scope_t *scope);

/* For a program to call once, at its start. The handler must not return; without one, it aborts. */
void memory_set_handler(void (*handler)(void));

#endif
