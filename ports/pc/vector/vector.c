#include "ports/pc/vector/vector.h"

const pc_kernels_t *vector_kernels(void)
{
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("fma"))
        return &avx2_kernels;
#elif defined(__aarch64__) && defined(__AARCH64EL__)
    return &neon_kernels;
#elif defined(__wasm_simd128__)
    return &simd128_kernels;
#endif
    return &scalar_kernels;
}
