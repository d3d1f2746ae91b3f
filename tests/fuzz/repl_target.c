/* Ultimate Stunts replays. */
#include "formats/series/readers.h"
#include "tests/fuzz/harness.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Anything else would be read as CSV, which has a target of its own. */
    if (size >= strlen(ULTIMATE_STUNTS_MAGIC) &&
        memcmp(data, ULTIMATE_STUNTS_MAGIC, strlen(ULTIMATE_STUNTS_MAGIC)) == 0)
        harness_series(data, size);
    return 0;
}
