/* The probe with no C library. sh2.s or wasm.js calls probe_main, and supplies input and output. */
#include "ports/probe/probe.h"

int probe_main(void);

/* A compiler calls these by itself. */
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);

int probe_main(void)
{
    static _Alignas(max_align_t) uint8_t memory[PROBE_AMPLE_BYTES];
    return probe_run(memory, sizeof memory);
}

void *memcpy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    return to;
}

void *memmove(void *to, const void *from, size_t size)
{
    const bool goes_up = (uintptr_t)to > (uintptr_t)from;
    for (size_t done = 0; done < size; done++) {
        const size_t i = goes_up ? size - 1 - done : done;
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    }
    return to;
}

void *memset(void *to, int value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)to)[i] = (uint8_t)value;
    return to;
}
