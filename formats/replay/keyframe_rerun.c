#include "formats/replay/keyframe_rerun.h"

#include "engine/race/race.h"
#include "formats/journal/journal.h"

#include <string.h>

const slot_t *keyframe_rerun_step(state_t *rerun, const setup_t *setup, const layout_t *layout,
                                  const input_t inputs[], const state_t *state)
{
    static const uint8_t dirt[] = {0xA5, 0x01, 0xFF};
    const ticks_t tick = state->race.tick;
    if (tick != 0) {
        race_step(rerun, setup, inputs);
        for (const slot_t *slot = layout->slots; slot < layout->slots + layout->count; slot++) {
            if (slot_get(slot, rerun) != slot_get(slot, state))
                return slot;
        }
    }
    if (tick % KEY_INTERVAL_ROWS == 0) {
        memset(rerun, dirt[(size_t)tick / KEY_INTERVAL_ROWS % sizeof dirt], sizeof *rerun);
        for (size_t i = 0; i < layout->count; i++)
            slot_set(&layout->slots[i], rerun, slot_get(&layout->slots[i], state));
    }
    return NULL;
}
