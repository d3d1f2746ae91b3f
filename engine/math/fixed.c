#include "engine/math/fixed.h"

enum { QUARTER_TURN = TURN / 4, SINE_STEP = 128 };

/* A quarter wave, and one entry more so that its last step can be interpolated. */
static const int16_t sines[QUARTER_TURN / SINE_STEP + 2] = {
    0,     201,   402,   603,   804,   1005,  1205,  1406,  1606,  1806,  2006,  2205,  2404,
    2603,  2801,  2999,  3196,  3393,  3590,  3786,  3981,  4176,  4370,  4563,  4756,  4948,
    5139,  5330,  5520,  5708,  5897,  6084,  6270,  6455,  6639,  6823,  7005,  7186,  7366,
    7545,  7723,  7900,  8076,  8250,  8423,  8595,  8765,  8935,  9102,  9269,  9434,  9598,
    9760,  9921,  10080, 10238, 10394, 10549, 10702, 10853, 11003, 11151, 11297, 11442, 11585,
    11727, 11866, 12004, 12140, 12274, 12406, 12537, 12665, 12792, 12916, 13039, 13160, 13279,
    13395, 13510, 13623, 13733, 13842, 13949, 14053, 14155, 14256, 14354, 14449, 14543, 14635,
    14724, 14811, 14896, 14978, 15059, 15137, 15213, 15286, 15357, 15426, 15493, 15557, 15619,
    15679, 15736, 15791, 15843, 15893, 15941, 15986, 16029, 16069, 16107, 16143, 16176, 16207,
    16235, 16261, 16284, 16305, 16324, 16340, 16353, 16364, 16373, 16379, 16383, 16384, 16383};

ratio_t fixed_proper_share(uint32_t part, uint32_t whole)
{
    /* A 68000 divides by 16 bits in one instruction. */
    for (; whole >= 8 * (UINT16_MAX + 1); whole /= 16)
        part /= 16;
    for (; whole > UINT16_MAX; whole /= 2)
        part /= 2;
    return quotient16(part * ONE, (uint16_t)whole);
}

uint32_t fixed_root(uint64_t square)
{
#if UINTPTR_MAX > UINT32_MAX
    /* Newton's method, from above, where 64-bit division is quick. */
    if (square == 0)
        return 0;
    const int half_bits = (64 - __builtin_clzll(square)) / 2;
    uint64_t root = ((square >> half_bits) + (UINT64_C(1) << half_bits)) / 2;
    for (uint64_t next; (next = (root + square / root) / 2) < root;)
        root = next;
#else
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 62; bit != 0; bit >>= 2) {
        const uint64_t trial = root + bit;
        root >>= 1;
        if (square >= trial) {
            square -= trial;
            root += bit;
        }
    }
#endif
    return (uint32_t)root;
}

ratio_t fixed_sin(angle_t angle)
{
    const angle_t wrapped = angle_wrap(angle);
    const angle_t folded = QUARTER_TURN - abs32(abs32(wrapped) - QUARTER_TURN);
    const int16_t *pair = &sines[folded / SINE_STEP];
    const int32_t rise = mul16(pair[1] - pair[0], folded % SINE_STEP);
    return toward(side_of(wrapped), pair[0] + (rise + SINE_STEP / 2) / SINE_STEP);
}

ratio_t fixed_cos(angle_t angle)
{
    return fixed_sin(angle_wrap(angle) + QUARTER_TURN);
}

angle_t angle_of_slope(ratio_t slope)
{
    /* atan(s) is close to s * (45 degrees + 15.6 degrees * (1 - |s|)). */
    enum { BULGE = 2847 };
    const ratio_t limited = clamp32(slope, -ONE, ONE);
    return fixed_mul(limited, DEGREES(45) + fixed_mul(BULGE, ONE - abs32(limited)));
}
