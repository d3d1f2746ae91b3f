/* Wavefront OBJ files, as a tile and as a road's object in the tracks that `run` writes. An input
 * is its own MTL file too, since each reader passes over the other's statements. */
#include "tests/fuzz/harness.h"

#include <xxhash.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    harness_named_file("input.obj", data, size);
    harness_named_file("input.mtl", data, size);
    harness_track("shaped.yaml", XXH32(data, size, 0));
    harness_track("roadside.yaml", XXH32(data, size, 0));
    return 0;
}
