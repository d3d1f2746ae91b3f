/* Stunts tracks, and the replays that hold one. */
#include "tests/fuzz/harness.h"

#include <xxhash.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"input.trk", "input.rpl", "input"};
    const uint32_t seed = XXH32(data, size, 0);
    harness_track(harness_named_file(names[seed / 1024 % 3], data, size), seed);
    return 0;
}
