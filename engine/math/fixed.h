/* Fixed-point arithmetic built from 16x16 multiplies, the only kind that a 68000 has.
 * Everything rounds toward zero, so that left and right mirror exactly. */
#ifndef ENGINE_MATH_FIXED_H
#define ENGINE_MATH_FIXED_H

#include "engine/math/units.h"

static inline int32_t min32(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t max32(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t clamp32(int32_t value, int32_t low, int32_t high)
{
    return min32(max32(value, low), high);
}

static inline int32_t abs32(int32_t value)
{
    return value < 0 ? -value : value;
}

static inline uint32_t bit_count(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

/* -1 for a negative value, otherwise 1. */
static inline int32_t side_of(int32_t value)
{
    return value < 0 ? -1 : 1;
}

/* `value` times a side of -1, 0 or 1, without a multiply. */
static inline int32_t toward(int32_t side, int32_t value)
{
    if (side == 0)
        return 0;
    return side < 0 ? -value : value;
}

/* Divides by a power of two, and alone here rounds down: for drawing, where speed matters more. */
static inline int32_t shift_down(int32_t value, int32_t bits)
{
    _Static_assert(-3 >> 1 == -2, "C leaves this to the compiler");
#ifdef __sh__
    /* An SH-2 shifts a signed number one place at a time, but multiplies in three cycles. */
    if (__builtin_constant_p(bits) && bits > 5 && bits != 16) {
        __asm__("dmuls.l %1,%2\n\tsts mach,%0"
                : "=r"(value)
                : "r"(value), "r"(1 << (32 - bits))
                : "mach", "macl");
        return value;
    }
#endif
    return value >> bits;
}

/* Both factors must fit 16 signed bits. */
static inline int32_t mul16(int32_t a, int32_t b)
{
#ifdef __m68k__
    /* Where GCC can prove that the casts change nothing, it drops them and multiplies 32 bits. */
    __asm__("muls.w %1,%0" : "+d"(a) : "dmi"((int16_t)b) : "cc");
    return a;
#else
    return (int32_t)(int16_t)a * (int16_t)b;
#endif
}

/* The divisor must not be zero. */
static inline uint16_t remainder16(uint16_t dividend, uint16_t divisor)
{
#ifdef __m68k__
    uint32_t result = dividend;
    __asm__("divu.w %1,%0" : "+d"(result) : "dmi"(divisor) : "cc");
    return (uint16_t)(result >> 16);
#else
    return dividend % divisor;
#endif
}

/* The quotient must fit 16 bits too. */
static inline uint16_t quotient16(uint32_t dividend, uint16_t divisor)
{
#ifdef __m68k__
    __asm__("divu.w %1,%0" : "+d"(dividend) : "dmi"(divisor) : "cc");
    return (uint16_t)dividend;
#elif defined __sh__
    __asm__("div0u\n\t.rept 16\n\tdiv1 %1,%0\n\t.endr\n\trotcl %0"
            : "+&r"(dividend)
            : "r"((uint32_t)divisor << 16)
            : "t");
    return (uint16_t)dividend;
#else
    return (uint16_t)(dividend / divisor);
#endif
}

static inline int32_t fixed_whole(int32_t value)
{
#ifdef __sh__
    return shift_down(value < 0 ? value + ONE - 1 : value, 14);
#else
    return value / ONE;
#endif
}

/* Both factors must fit 16 signed bits. */
static inline int32_t fixed_mul(int32_t value, ratio_t ratio)
{
    return fixed_whole(mul16(value, ratio));
}

/* As fixed_mul, for a value of up to 30 signed bits. */
static inline int32_t fixed_scale(int32_t value, ratio_t ratio)
{
#ifdef __m68k__
    if (value == (int16_t)value)
        return fixed_mul(value, ratio);
#elif defined __sh__
    if (value > -(1 << 16) && value < 1 << 16)
        return fixed_whole(value * (int16_t)ratio);
#endif
    return mul16(fixed_whole(value), ratio) + fixed_mul(value % ONE, ratio);
}

/* For drawing: good to 12 bits and rounded down, but one multiply where fixed_scale takes two. */
static inline int32_t fixed_scale_roughly(int32_t value, ratio_t ratio)
{
    if ((uint32_t)value + 8 * ONE < 16 * ONE)
        return shift_down(mul16(shift_down(value, 2), ratio), 12);
    if ((uint32_t)value + 128 * ONE < 256 * ONE)
        return shift_down(mul16(shift_down(value, 6), ratio), 8);
    return shift_down(mul16(shift_down(clamp32(value, -2047 * ONE, 2047 * ONE), 10), ratio), 4);
}

static inline int32_t fixed_mix(int32_t from, int32_t to, ratio_t share)
{
    return from != to ? from + fixed_scale(to - from, share) : from;
}

/* Moves `value` toward `target` by at most `step`. */
static inline int32_t fixed_approach(int32_t value, int32_t target, int32_t step)
{
    return value + clamp32(target - value, -step, step);
}

/* Closes a share of the gap, and at least one unit, so that it does arrive. */
static inline int32_t fixed_ease(int32_t value, int32_t target, ratio_t share)
{
    return fixed_approach(value, target, fixed_scale(abs32(target - value), share) + 1);
}

/* An S-curve from 0 to ONE, level at both ends. */
static inline ratio_t fixed_smooth(ratio_t share)
{
    if (share <= 0 || share >= ONE)
        return clamp32(share, 0, ONE);
    const ratio_t square = fixed_mul(share, share);
    return min32(3 * square - 2 * fixed_mul(square, share), ONE);
}

/* The slow half of fixed_share, for a part that is more than none and less than all. */
ratio_t fixed_proper_share(uint32_t part, uint32_t whole);

/* How far `part` is through `whole`, from 0 to ONE. Costs a division. */
static inline ratio_t fixed_share(int32_t part, int32_t whole)
{
    if (part >= whole)
        return ONE;
    return part > 0 ? fixed_proper_share((uint32_t)part, (uint32_t)whole) : 0;
}

/* The square root, rounded down. */
uint32_t fixed_root(uint64_t square);

ratio_t fixed_sin(angle_t angle);
ratio_t fixed_cos(angle_t angle);

/* The same direction, from half a turn left to just under half a turn right. */
static inline angle_t angle_wrap(angle_t angle)
{
    return (angle_t)(((uint32_t)angle + TURN / 2) % TURN) - TURN / 2;
}

/* The angle of a slope of up to 1, within a quarter of a degree. */
angle_t angle_of_slope(ratio_t slope);

#endif
