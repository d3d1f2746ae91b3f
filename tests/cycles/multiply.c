/* The 64-bit product that a stunt track needs, and Debian's library has only for a 68020. */
#include <stdint.h>

uint64_t __muldi3(uint64_t a, uint64_t b);

uint64_t __muldi3(uint64_t a, uint64_t b)
{
    const uint16_t a_low = (uint16_t)a;
    const uint16_t a_high = (uint16_t)((uint32_t)a >> 16);
    const uint16_t b_low = (uint16_t)b;
    const uint16_t b_high = (uint16_t)((uint32_t)b >> 16);
    const uint32_t lowest = (uint32_t)a_low * b_low;
    const uint32_t cross = (uint32_t)a_high * b_low + (lowest >> 16);
    const uint32_t middle = (uint32_t)a_low * b_high + (cross & 0xFFFF);
    const uint32_t high = (uint32_t)a_high * b_high + (cross >> 16) + (middle >> 16) +
                          (uint32_t)(a >> 32) * (uint32_t)b + (uint32_t)a * (uint32_t)(b >> 32);
    return (uint64_t)high << 32 | (middle << 16 | (lowest & 0xFFFF));
}
