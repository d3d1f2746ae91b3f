#include "ports/common/rom/voices.h"

#include "engine/math/random.h"

/* As in tone_t. A noise has no carrier. */
static const struct {
    uint16_t carrier, modulator;
    ratio_t sway;
} waves[VOICE_COUNT] = {
    [PART_ENGINE] = {2, 1, PERCENT(55)}, [PART_TYRES] = {40, 1, PERCENT(70)},
    [PART_BELL] = {1, 2, PERCENT(15)},   [PART_LEAD] = {1, 2, PERCENT(25)},
    [PART_BASS] = {1, 1, PERCENT(45)},   [PART_KEYS] = {1, 3, PERCENT(20)},
};

static uint16_t rate_of(const sound_t *sound)
{
    enum { PHASES_PER_RATE = CYCLE / (CYCLE_SAMPLES * RATE_ONE) };
    if (sound->noise_points != 0)
        return (uint16_t)(sound->noise_points * RATE_ONE);
    const int32_t rate = (int32_t)(sound->tone.pitch * sound->tone.carrier / PHASES_PER_RATE);
    return quotient16((uint32_t)min32(rate, UINT16_MAX), waves[sound->part].carrier);
}

void voices_assign(rom_voice_t voices[VOICE_COUNT], const sound_list_t *score)
{
    for (const sound_t *sound = score->sounds; sound < score->sounds + score->count; sound++) {
        const int32_t level =
            min32(max32(sound->loudness.left.from, sound->loudness.right.from) >> 6, UINT8_MAX);
        if ((int32_t)sound->part < VOICE_COUNT && level > voices[sound->part].level)
            voices[sound->part] = (rom_voice_t){rate_of(sound), (uint16_t)level};
    }
}

int32_t voice_period(sound_part_t voice)
{
    return waves[voice].carrier != 0 ? CYCLE_SAMPLES : WAVE_SAMPLES;
}

int8_t voice_sample(sound_part_t voice, int32_t index)
{
    if (waves[voice].carrier == 0)
        return (int8_t)fixed_mul(2 * random_at(index, (int32_t)voice) - ONE, WAVE_PEAK);
    const angle_t angle = index * (TURN / CYCLE_SAMPLES);
    const angle_t sway =
        2 * fixed_mul(fixed_sin(angle * waves[voice].modulator), waves[voice].sway);
    return (int8_t)fixed_mul(fixed_sin(angle * waves[voice].carrier + sway), WAVE_PEAK);
}
