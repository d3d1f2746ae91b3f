/* Traces. */
#include "engine/race/tape_format.h"
#include "tests/fuzz/harness.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Anything else would be read as CSV, which has a target of its own. */
    if (size >= strlen(TRACE_MAGIC) && memcmp(data, TRACE_MAGIC, strlen(TRACE_MAGIC)) == 0)
        harness_series(data, size);
    return 0;
}
