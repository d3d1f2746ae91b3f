/* Car files, and racing what they describe. */
#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/track_loader/track_file.h"
#include "tests/fuzz/harness.h"

#include <xxhash.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static setup_t setup;
    fault_t fault = {0};
    if ((setup.track.words != NULL || track_file_load(&setup.track, DEFAULT_TRACK, &fault)) &&
        car_file_load(&setup.entrants[0], harness_file(data, size), &fault))
        harness_race(&setup, XXH32(data, size, 0));
    return 0;
}
