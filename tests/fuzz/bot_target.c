/* What a program that drives answers. */
#include "formats/io/memory.h"
#include "formats/telemetry/bot_protocol.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *file = memory_require(fopen(harness_file(data, size), "r"));
    fault_t fault = {0};
    int64_t line = 0;
    for (input_t input; bot_read_input(&input, file, &line, &fault);)
        harness_insist(input.steer >= -STEER_MAX && input.steer <= STEER_MAX &&
                           input.brake <= PEDAL_MAX,
                       "an input is in range");
    fclose(file);
    return 0;
}
