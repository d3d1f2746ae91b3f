/* The PC model's inner loops in vector instructions. */
#ifndef PORTS_PC_VECTOR_VECTOR_H
#define PORTS_PC_VECTOR_VECTOR_H

#include "ports/pc/model/pc.h"

/* The quickest that this processor can run, which may be the plain one. */
const toolkit_t *vector_toolkit(void);

extern const toolkit_t avx2_toolkit; /* only on x86-64 */
extern const toolkit_t neon_toolkit; /* only on AArch64 */

#endif
