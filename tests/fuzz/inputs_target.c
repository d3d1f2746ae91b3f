/* Inputs files. */
#include "formats/replay/input_script.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { CARS = 3 };
    fault_t fault = {0};
    script_t script;
    if (script_load(&script, harness_file(data, size), CARS, 0, &fault)) {
        for (int32_t car = 0; car < CARS; car++) {
            const input_t input = script_input(&script, car, script.last_tick);
            harness_insist(input.steer >= -STEER_MAX && input.steer <= STEER_MAX,
                           "steering is in range");
        }
    } else {
        harness_insist(fault.verdict == VERDICT_ERROR, "a refusal has a reason");
    }
    script_free(&script);
    return 0;
}
