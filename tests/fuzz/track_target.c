/* Track files of either kind, and racing on what they compile to. */
#include "tests/fuzz/harness.h"

#include <xxhash.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    harness_track(harness_file(data, size), XXH32(data, size, 0));
    return 0;
}
