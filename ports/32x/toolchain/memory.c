/* A compiler calls these by itself. Whole words go at once where everything is aligned. */
#include <stddef.h>
#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) word_t;

void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);

void *memcpy(void *to, const void *from, size_t size)
{
    size_t done = 0;
    if (((uintptr_t)to | (uintptr_t)from) % sizeof(word_t) == 0) {
        for (; done + sizeof(word_t) <= size; done += sizeof(word_t))
            *(word_t *)((uint8_t *)to + done) = *(const word_t *)((const uint8_t *)from + done);
    }
    for (; done < size; done++)
        ((uint8_t *)to)[done] = ((const uint8_t *)from)[done];
    return to;
}

void *memset(void *to, int value, size_t size)
{
    size_t done = 0;
    if ((uintptr_t)to % sizeof(word_t) == 0) {
        for (; done + sizeof(word_t) <= size; done += sizeof(word_t))
            *(word_t *)((uint8_t *)to + done) = (uint8_t)value * 0x01010101U;
    }
    for (; done < size; done++)
        ((uint8_t *)to)[done] = (uint8_t)value;
    return to;
}
