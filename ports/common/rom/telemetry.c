#include "ports/common/rom/telemetry.h"

void telemetry_start(const setup_t *setup, const state_t *state, const input_t inputs[])
{
    static published_field_t fields[MAX_SLOTS];
    layout_t layout;
    state_layout(&layout, setup);
    for (size_t i = 0; i < layout.count; i++)
        fields[i] = (published_field_t){layout.slots[i].id,
                                        (const int32_t *)state +
                                            layout.slots[i].offset_bytes / sizeof(int32_t)};
    telemetry.version = TELEMETRY_VERSION;
    telemetry.car_count = (uint32_t)setup->event.cars;
    telemetry.inputs = inputs;
    telemetry.field_count = (uint32_t)layout.count;
    telemetry.fields = fields;
    telemetry.shown_tick = telemetry.hold_tick = -1;
    for (size_t i = 0; i < sizeof telemetry.magic; i++)
        telemetry.magic[i] = "CHICTELE"[i];
}

void telemetry_begin_race(activity_t activity, int32_t seed)
{
    telemetry.activity = activity;
    telemetry.seed = seed;
    telemetry_publish_tick(0);
}
