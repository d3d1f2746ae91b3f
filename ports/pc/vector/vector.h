/* The PC model's inner loops in vector instructions. */
#ifndef PORTS_PC_VECTOR_VECTOR_H
#define PORTS_PC_VECTOR_VECTOR_H

#include "ports/pc/model/pc.h"

/* The fastest that this processor can run, which may be the scalar ones. */
const pc_kernels_t *vector_kernels(void);

extern const pc_kernels_t avx2_kernels;    /* only on x86-64 */
extern const pc_kernels_t neon_kernels;    /* only on AArch64 */
extern const pc_kernels_t simd128_kernels; /* only in WebAssembly with SIMD */

#endif
