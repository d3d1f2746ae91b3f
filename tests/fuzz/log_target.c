/* Logs: CSV and JSON Lines, plain or packed. */
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    harness_series(data, size);
    return 0;
}
