#include "lib/player/sound_batch.h"

#include "engine/math/fixed.h"

/* It keeps pace with the sound card, at a pitch that nobody can tell apart. */
enum { MOST_STRETCH = 4 };

void sound_batch_begin(sound_batch_t *batch, bool is_wanted, int32_t surplus)
{
    batch->is_after_cut &= batch->count == 0;
    batch->count = 0;
    batch->is_wanted = is_wanted;
    batch->stretch = clamp32(-surplus / 256, -MOST_STRETCH, MOST_STRETCH);
}

void sound_batch_add_tick(sound_batch_t *batch, machine_t machine, const frame_spec_t *spec,
                          const ghost_set_t *ghosts, int32_t tune)
{
    const fidelity_t fidelity = {BATCH_TICK_SAMPLES + batch->stretch,
                                 machine_fidelity(machine).bits};
    if (!batch->is_wanted || batch->count + fidelity.tick_samples > BATCH_MOST_SAMPLES)
        return;
    stereo_t samples[MAX_TICK_SAMPLES];
    frame_sound_render(samples, fidelity, *spec, ghosts, tune);
    for (int32_t i = 0; i < fidelity.tick_samples; i++, batch->count++) {
        batch->channels[0][batch->count] = (float)samples[i].left / -INT16_MIN;
        batch->channels[1][batch->count] = (float)samples[i].right / -INT16_MIN;
    }
}
