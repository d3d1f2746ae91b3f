#include "engine/sound/sound_list.h"

loudness_t loudness_of(ramp_t level, ratio_t pan)
{
    const ratio_t left = min32(ONE, ONE - pan);
    const ratio_t right = min32(ONE, ONE + pan);
    return (loudness_t){.left = {fixed_mul(level.from, left), fixed_mul(level.to, left)},
                        .right = {fixed_mul(level.from, right), fixed_mul(level.to, right)}};
}

tone_t tone_steady(const sound_list_t *list, wave_phase_t pitch)
{
    return (tone_t){
        .phase = (uint32_t)list->tick * pitch, .pitch = pitch, .carrier = 1, .modulator = 1};
}

static bool is_silent(const loudness_t *loudness)
{
    return (loudness->left.from | loudness->left.to | loudness->right.from | loudness->right.to) ==
           0;
}

static sound_t *add_sound(sound_list_t *list, sound_part_t part, const loudness_t *loudness)
{
    if (is_silent(loudness) || list->count == MAX_SOUNDS)
        return NULL;
    sound_t *sound = &list->sounds[list->count++];
    sound->part = part;
    sound->loudness = *loudness;
    sound->noise_points = 0;
    return sound;
}

void sound_list_add_tone(sound_list_t *list, sound_part_t part, const tone_t *tone,
                         const loudness_t *loudness)
{
    sound_t *sound = add_sound(list, part, loudness);
    if (sound != NULL)
        sound->tone = *tone;
}

void sound_list_add_noise(sound_list_t *list, sound_part_t part, int32_t points,
                          const loudness_t *loudness)
{
    sound_t *sound = add_sound(list, part, loudness);
    if (sound != NULL)
        sound->noise_points = points;
}

ramp_t ramp_dying(ratio_t peak, ratio_t keeps, ticks_t age, ticks_t length)
{
    if (age < 0 || age >= length)
        return (ramp_t){0, 0};
    for (ticks_t i = 0; i < age; i++)
        peak = fixed_mul(peak, keeps);
    return (ramp_t){peak, age + 1 < length ? fixed_mul(peak, keeps) : 0};
}

wave_phase_t pitch_of_note(int32_t note)
{
    /* The octave from note 108. */
    static const uint16_t hertz[] = {4186, 4435, 4699, 4978, 5274, 5588,
                                     5920, 6272, 6645, 7040, 7459, 7902};
    return HERTZ(hertz[note % 12]) >> (9 - note / 12);
}
