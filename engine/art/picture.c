#include "engine/art/picture.h"

uint64_t picture_hash(const picture_t *picture)
{
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ picture->pixels[i]) * UINT64_C(0x100000001B3);
    return hash;
}
