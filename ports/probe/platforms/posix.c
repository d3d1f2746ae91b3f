/* The probe on anything with a C library: probe <TAPE >TRACE 3>FRAME-HASHES */
#include "ports/probe/probe.h"

#include <unistd.h>

int32_t platform_read(void *bytes, size_t size)
{
    return (int32_t)read(STDIN_FILENO, bytes, size);
}

int32_t platform_write(probe_channel_t channel, const void *bytes, size_t size)
{
    return (int32_t)write((int)channel, bytes, size);
}

int main(void)
{
    static _Alignas(max_align_t) uint8_t memory[PROBE_AMPLE_BYTES];
    return probe_run(memory, sizeof memory);
}
