#include "ports/pc/vector/vector.h"

const toolkit_t *vector_toolkit(void)
{
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("fma"))
        return &avx2_toolkit;
#elif defined(__aarch64__) && defined(__AARCH64EL__)
    return &neon_toolkit;
#endif
    return &plain_toolkit;
}
