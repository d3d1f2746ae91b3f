#include "engine/art/picture_buffer.h"

#include "engine/math/fixed.h"

uint64_t picture_hash(const picture_t *picture)
{
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ picture->pixels[i]) * UINT64_C(0x100000001B3);
    return hash;
}

void picture_copy(const picture_t *to, const picture_t *from)
{
    const size_t bytes = (size_t)min32(to->width, from->width) * sizeof(colour_t);
    for (size_t y = 0; y < (size_t)min32(to->height, from->height); y++)
        __builtin_memcpy(&to->pixels[y * (size_t)to->width], &from->pixels[y * (size_t)from->width],
                         bytes);
}
