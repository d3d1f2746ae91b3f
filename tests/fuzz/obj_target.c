/* Wavefront OBJ files, as the shape of a tile in the track that `run` writes. */
#include "tests/fuzz/harness.h"

#include <xxhash.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    harness_named_file("input.obj", data, size);
    harness_track("shaped.yaml", XXH32(data, size, 0));
    return 0;
}
