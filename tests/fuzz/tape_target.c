/* The probe, with just enough memory for small frames. */
#include "ports/probe/probe.h"
#include "tests/fuzz/harness.h"

enum { MEMORY_BYTES = 256 << 10, MOST_FRAMES = 3 };

static int frames;

int32_t platform_write(probe_channel_t channel, const void *bytes, size_t size)
{
    (void)bytes;
    return channel == CHANNEL_FRAMES && ++frames == MOST_FRAMES ? -1 : (int32_t)size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static _Alignas(max_align_t) uint8_t memory[MEMORY_BYTES];
    harness_tape = (cursor_t){data, size, false};
    frames = 0;
    probe_run(memory, sizeof memory);
    return 0;
}
