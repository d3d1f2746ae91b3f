/* What a ROM publishes at a fixed address, for an emulator's script. See chicane-rom(5). */
#ifndef PORTS_COMMON_ROM_TELEMETRY_H
#define PORTS_COMMON_ROM_TELEMETRY_H

#include "ports/common/rom/barrier.h"
#include "ports/common/rom/snapshot.h"

enum { ROM_TELEMETRY_VERSION = 2 };

typedef struct {
    uint32_t id;
    const int32_t *value;
} published_field_t;

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t car_count;
    const input_t *inputs;
    uint32_t field_count;
    const published_field_t *fields;
    uint32_t activity;
    int32_t seed;
    ticks_t shown_tick;
    ticks_t hold_tick;               /* the only one that a script may write */
    ticks_t tick;                    /* written last, once the inputs and the state are whole */
    int32_t mode, stage, car, gears; /* as the menu has them */
} rom_telemetry_t;

extern volatile rom_telemetry_t rom_telemetry; /* placed by the linker's script */

void rom_telemetry_start(const setup_t *setup, const state_t *state, const input_t inputs[]);

/* Once the state is the first of a new activity. */
void rom_telemetry_begin(const rom_snapshot_t *snapshot, int32_t seed);

static inline void rom_telemetry_publish_tick(ticks_t tick)
{
    compiler_barrier();
    rom_telemetry.tick = tick;
}

#endif
