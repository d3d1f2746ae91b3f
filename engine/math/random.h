/* Random numbers. The simulation draws on these, so any change is a change of physics. */
#ifndef ENGINE_MATH_RANDOM_H
#define ENGINE_MATH_RANDOM_H

#include "engine/math/fixed.h"

/* A well-spread stream state, never zero, for one consumer of a race's seed. */
static inline uint32_t random_stream(uint32_t seed, uint32_t consumer)
{
    uint32_t bits = seed + (consumer + 1) * UINT32_C(0x9E3779B9);
    bits = (bits ^ bits >> 16) * UINT32_C(0x85EBCA6B);
    bits = (bits ^ bits >> 13) * UINT32_C(0xC2B2AE35);
    bits ^= bits >> 16;
    return bits != 0 ? bits : 1;
}

/* The next number from 0 to count - 1, by Marsaglia's xorshift. `count` is below 32768. */
static inline int32_t random_below(uint32_t *stream, int32_t count)
{
    uint32_t bits = *stream;
    bits ^= bits << 13;
    bits ^= bits >> 17;
    bits ^= bits << 5;
    *stream = bits;
    return fixed_mul((int32_t)(bits >> 18), count);
}

/* A share from 0 to just under ONE that depends only on its two arguments. */
static inline ratio_t random_at(int32_t index, int32_t salt)
{
    uint16_t bits = (uint16_t)((uint32_t)mul16(index, 25173) + (uint32_t)mul16(salt, 13849));
    bits = (uint16_t)((uint32_t)(uint16_t)(bits ^ bits >> 7) * 40503U);
    bits = (uint16_t)((uint32_t)(uint16_t)(bits ^ bits >> 9) * 29123U);
    return (bits ^ bits >> 8) % ONE;
}

#endif
