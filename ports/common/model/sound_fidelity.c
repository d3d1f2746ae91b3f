#include "ports/common/model/sound_fidelity.h"

#include "engine/math/fixed.h"

static int16_t coarsen(int16_t sample, int32_t step)
{
    return (int16_t)toward(side_of(sample), (abs32(sample) + step / 2) & -step);
}

void fidelity_render(stereo_t samples[], fidelity_t fidelity, const sound_spec_t *listener)
{
    const int32_t step = 1 << (16 - fidelity.bits);
    sound_render(samples, fidelity.tick_samples, listener);
    for (int32_t i = 0; i < fidelity.tick_samples; i++)
        samples[i] = (stereo_t){coarsen(samples[i].left, step), coarsen(samples[i].right, step)};
}
