/* The 64-bit helpers that GCC calls on an SH-2. None may use the operation that it supplies. */
#include <stdbool.h>
#include <stdint.h>

uint64_t __ashldi3(uint64_t value, int count);
uint64_t __lshrdi3(uint64_t value, int count);
int64_t __ashrdi3(int64_t value, int count);
uint64_t __udivdi3(uint64_t dividend, uint64_t divisor);
int64_t __divdi3(int64_t dividend, int64_t divisor);
int64_t __moddi3(int64_t dividend, int64_t divisor);
int __ctzdi2(uint64_t bits);
int __clzsi2(uint32_t bits);

static uint64_t join(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

uint64_t __ashldi3(uint64_t value, int count)
{
    const uint32_t high = (uint32_t)(value >> 32);
    const uint32_t low = (uint32_t)value;
    if (count >= 32)
        return join(low << (count - 32), 0);
    return count == 0 ? value : join(high << count | low >> (32 - count), low << count);
}

uint64_t __lshrdi3(uint64_t value, int count)
{
    const uint32_t high = (uint32_t)(value >> 32);
    const uint32_t low = (uint32_t)value;
    if (count >= 32)
        return high >> (count - 32);
    return count == 0 ? value : join(high >> count, low >> count | high << (32 - count));
}

int64_t __ashrdi3(int64_t value, int count)
{
    const uint64_t sign = value < 0 ? UINT64_MAX : 0;
    return (int64_t)(__lshrdi3((uint64_t)value ^ sign, count) ^ sign);
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor)
{
    if ((dividend | divisor) <= UINT32_MAX)
        return (uint32_t)dividend / (uint32_t)divisor;
    /* The quotient's bits enter the dividend as its own leave for the remainder. */
    uint64_t remainder = 0;
    for (int bit = 0; bit < 64; bit++) {
        const bool overflows = (int64_t)remainder < 0;
        remainder += remainder + ((int64_t)dividend < 0);
        dividend += dividend;
        if (overflows || remainder >= divisor) {
            remainder -= divisor;
            dividend++;
        }
    }
    return dividend;
}

static uint64_t magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

int64_t __divdi3(int64_t dividend, int64_t divisor)
{
    const uint64_t quotient = __udivdi3(magnitude(dividend), magnitude(divisor));
    return (int64_t)((dividend < 0) != (divisor < 0) ? 0 - quotient : quotient);
}

int64_t __moddi3(int64_t dividend, int64_t divisor)
{
    return dividend - __divdi3(dividend, divisor) * divisor;
}

int __clzsi2(uint32_t bits)
{
    int count = 32;
    for (; bits != 0; bits >>= 1)
        count--;
    return count;
}

int __ctzdi2(uint64_t bits)
{
    int count = (uint32_t)bits != 0 ? 0 : 32;
    for (uint32_t half = (uint32_t)(count == 0 ? bits : bits >> 32); (half & 1) == 0; half >>= 1)
        count++;
    return count;
}
