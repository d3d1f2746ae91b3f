/* Track files, and racing on what they compile to. */
#include "formats/content/builtin.h"
#include "formats/content/car_file.h"
#include "formats/content/track_file.h"
#include "tests/fuzz/harness.h"

#include <xxhash.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fault_t fault = {0};
    setup_t setup = {0};
    if (track_file_load(&setup.track, harness_file(data, size), &fault) &&
        car_file_load(&setup.entrants[0], DEFAULT_CAR, &fault))
        harness_race(&setup, XXH32(data, size, 0));
    track_free(&setup.track);
    return 0;
}
