#include "ports/common/rom/telemetry.h"
#include "engine/race/race.h"

void rom_telemetry_start(const setup_t *setup, const state_t *state, const input_t inputs[])
{
    static published_field_t fields[MAX_SLOTS];
    layout_t layout;
    state_layout(&layout, setup);
    for (size_t i = 0; i < layout.count; i++)
        fields[i] = (published_field_t){layout.slots[i].id,
                                        (const int32_t *)state +
                                            layout.slots[i].offset_bytes / sizeof(int32_t)};
    rom_telemetry.version = ROM_TELEMETRY_VERSION;
    rom_telemetry.car_count = (uint32_t)setup->event.cars;
    rom_telemetry.inputs = inputs;
    rom_telemetry.field_count = (uint32_t)layout.count;
    rom_telemetry.fields = fields;
    rom_telemetry.shown_tick = rom_telemetry.hold_tick = -1;
    for (size_t i = 0; i < sizeof rom_telemetry.magic; i++)
        rom_telemetry.magic[i] = "CHICTELE"[i];
}

void rom_telemetry_begin(const rom_snapshot_t *snapshot, int32_t seed)
{
    const int32_t *choices = snapshot->menu.choices;
    rom_telemetry.activity = snapshot->activity;
    rom_telemetry.seed = seed;
    rom_telemetry.mode = choices[CHOICE_MODE];
    rom_telemetry.stage = choices[CHOICE_STAGE];
    rom_telemetry.car = choices[CHOICE_CAR];
    rom_telemetry.gears = choices[CHOICE_GEARS];
    rom_telemetry_publish_tick(snapshot->state.race.tick);
}
