#include "formats/io/memory.h"

#include "formats/io/platform.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct tracked_resource {
    void *resource;
    void (*release)(void *resource); /* NULL for a block */
};

typedef struct {
    memory_scope_t *scope;
    jmp_buf escape;
} attempt_t;

static _Thread_local attempt_t *attempt;
static void (*program_handler)(void);

void memory_set_handler(void (*handler)(void))
{
    program_handler = handler;
}

/* Blocks go last, since the other resources may stand in them. */
void memory_scope_release(memory_scope_t *scope)
{
    attempt_t *outer = attempt;
    attempt = NULL;
    for (size_t i = scope->count; i-- > 0;) {
        if (scope->resources[i].release != NULL)
            scope->resources[i].release(scope->resources[i].resource);
    }
    for (size_t i = 0; i < scope->count; i++) {
        if (scope->resources[i].release == NULL)
            free(scope->resources[i].resource);
    }
    free(scope->resources);
    *scope = (memory_scope_t){.has_failed = scope->has_failed};
    attempt = outer;
}

/* It releases before it jumps, while resources on the stack are still there. */
static _Noreturn void run_out(void)
{
    if (attempt != NULL) {
        attempt->scope->has_failed = true;
        memory_scope_release(attempt->scope);
        longjmp(attempt->escape, 1);
    }
    if (program_handler != NULL)
        program_handler();
    abort();
}

bool memory_try(memory_scope_t *scope, void (*job)(void *context), void *context)
{
    attempt_t own;
    own.scope = scope;
    attempt = &own;
    if (!scope->has_failed && setjmp(own.escape) == 0)
        job(context);
    attempt = NULL;
    return !scope->has_failed;
}

void *memory_require(void *allocated)
{
    if (allocated == NULL)
        run_out();
    return allocated;
}

/* The newest are the likeliest. */
static struct tracked_resource *find(const void *resource, void (*release)(void *resource))
{
    for (size_t i = attempt != NULL && resource != NULL ? attempt->scope->count : 0; i-- > 0;) {
        struct tracked_resource *tracked = &attempt->scope->resources[i];
        if (tracked->resource == resource && tracked->release == release)
            return tracked;
    }
    return NULL;
}

void *memory_track(void *resource, void (*release)(void *resource))
{
    memory_require(resource);
    if (attempt == NULL)
        return resource;
    memory_scope_t *scope = attempt->scope;
    if (scope->count == scope->capacity) {
        const size_t capacity = 2 * scope->capacity + 16;
        struct tracked_resource *larger = realloc(scope->resources, capacity * sizeof *larger);
        if (larger == NULL) {
            (release != NULL ? release : free)(resource);
            run_out();
        }
        scope->resources = larger;
        scope->capacity = capacity;
    }
    scope->resources[scope->count++] = (struct tracked_resource){resource, release};
    return resource;
}

void memory_untrack(const void *resource, void (*release)(void *resource))
{
    struct tracked_resource *tracked = find(resource, release);
    if (tracked != NULL)
        *tracked = attempt->scope->resources[--attempt->scope->count];
}

void memory_free(void *block)
{
    memory_untrack(block, NULL);
    free(block);
}

void *memory_zeroed(size_t count, size_t size_bytes)
{
    return memory_track(calloc(count != 0 ? count : 1, size_bytes), NULL);
}

void *memory_resize(void *block, size_t size_bytes)
{
    struct tracked_resource *tracked = find(block, NULL);
    void *moved = memory_require(realloc(block, size_bytes != 0 ? size_bytes : 1));
    return tracked != NULL ? (tracked->resource = moved) : memory_track(moved, NULL);
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_bytes)
{
    if (items != NULL && needed <= *capacity)
        return items;
    *capacity = needed + *capacity + 1;
    if (*capacity > SIZE_MAX / item_bytes)
        run_out();
    return memory_resize(items, *capacity * item_bytes);
}

void *memory_for_pictures(size_t size_bytes)
{
    enum { LARGE_PAGE_BYTES = 2 << 20 };
    const size_t rounded = (size_bytes / LARGE_PAGE_BYTES + 1) * LARGE_PAGE_BYTES;
    void *memory = memory_track(aligned_alloc(LARGE_PAGE_BYTES, rounded), NULL);
    platform_prefer_large_pages(memory, rounded);
    return memory;
}

char *memory_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        run_out();
    char *text = memory_zeroed((size_t)length + 1, 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}
