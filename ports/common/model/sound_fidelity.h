/* Sound at the sample rate and bit depth of a machine. */
#ifndef PORTS_COMMON_MODEL_SOUND_FIDELITY_H
#define PORTS_COMMON_MODEL_SOUND_FIDELITY_H

#include "engine/sound/sound.h"

typedef struct {
    int32_t tick_samples, bits;
} fidelity_t;

/* As sound_render, at a fidelity. */
void fidelity_render(stereo_t samples[], fidelity_t fidelity, const sound_spec_t *listener);

#endif
