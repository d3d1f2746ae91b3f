/* Settings files, and driving with what they bind. */
#include "formats/settings/settings_file.h"
#include "tests/fuzz/harness.h"

#include <string.h>

/* Stands in for SDL's names. */
static int32_t find_control(control_kind_t kind, const char *name)
{
    const bool is_axis =
        strstr(name, "trigger") != NULL || strcmp(name, "leftx") == 0 || strcmp(name, "lefty") == 0;
    if (kind != CONTROL_KEY && (is_axis != (kind == CONTROL_PAD_AXIS) || strchr(name, ' ') != NULL))
        return -1;
    uint32_t hash = 0;
    while (*name != '\0')
        hash = hash * 31 + (uint8_t)*name++;
    return (int32_t)(hash % 65521);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static settings_t settings;
    fault_t fault = {0};
    if (!settings_load(&settings, harness_file(data, size), find_control, &fault)) {
        harness_insist(strncmp(fault.text, "settings:", 9) != 0, "the built-in settings are sound");
        return 0;
    }
    const bindings_t *const devices[] = {&settings.pad, &settings.wheel, &settings.devices[0]};
    control_state_t hands = {0};
    for (size_t i = 0; i < COUNT_OF(devices) * ACTION_COUNT; i++) {
        const bindings_t *device = devices[i / ACTION_COUNT];
        control_state_add(&hands, device, (action_t)(i % ACTION_COUNT),
                          device->controls[i % ACTION_COUNT],
                          (i + size) % 2 ? AXIS_LOW : AXIS_HIGH);
    }
    const input_t input = controls_input(&(controls_t){0}, &hands, 1);
    harness_insist(input.steer >= -STEER_MAX && input.steer <= STEER_MAX &&
                       input.throttle <= PEDAL_MAX,
                   "an input is in range");
    return 0;
}
