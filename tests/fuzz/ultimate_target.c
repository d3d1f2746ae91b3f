/* Ultimate Stunts' tracks, and racing on what they compile to. */
#include "formats/io/bytes.h"
#include "formats/ultimate_stunts/track_reader.h"
#include "tests/fuzz/harness.h"

#include <string.h>
#include <xxhash.h>

/* The first line is given, so that no time goes on what another reader would take. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bytes_t text = {0};
    bytes_add(&text, ULTIMATE_TRACK_MAGIC "\n", strlen(ULTIMATE_TRACK_MAGIC) + 1);
    bytes_add(&text, data, size);
    harness_track(harness_file(text.data, text.size), XXH32(data, size, 0));
    bytes_free(&text);
    return 0;
}
