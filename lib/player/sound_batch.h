/* The sound of one frame's ticks, in the form that Web Audio takes. */
#ifndef LIB_PLAYER_SOUND_BATCH_H
#define LIB_PLAYER_SOUND_BATCH_H

#include "lib/render/frame_sound.h"
#include "ports/machines/model/renderer.h"

enum { BATCH_TICK_SAMPLES = 800, BATCH_MOST_SAMPLES = 16 * MAX_TICK_SAMPLES };

typedef struct {
    float channels[2][BATCH_MOST_SAMPLES];
    int32_t count;
    int32_t stretch; /* samples more in each tick */
    bool is_wanted;
    bool is_after_cut; /* it does not go on from the batch before */
} sound_batch_t;

/* Empties it. `surplus` is how many samples more than it needs the listener has waiting. */
void sound_batch_begin(sound_batch_t *batch, bool is_wanted, int32_t surplus);

void sound_batch_add_tick(sound_batch_t *batch, machine_t machine, const frame_spec_t *spec,
                          const ghost_set_t *ghosts, int32_t tune);

#endif
