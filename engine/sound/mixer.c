#include "engine/sound/mixer.h"

#include "engine/math/random.h"

enum { PHASES_PER_ANGLE = CYCLE / TURN, STRIKES_PER_TICK = 8, SHARE_BITS = 12 };

loudness_t loudness_of(ramp_t level, ratio_t pan)
{
    const ratio_t left = min32(ONE, ONE - pan);
    const ratio_t right = min32(ONE, ONE + pan);
    return (loudness_t){.left = {fixed_mul(level.from, left), fixed_mul(level.to, left)},
                        .right = {fixed_mul(level.from, right), fixed_mul(level.to, right)}};
}

tone_t tone_steady(const mixer_t *mixer, phase_t pitch)
{
    return (tone_t){
        .phase = (uint32_t)mixer->tick * pitch, .pitch = pitch, .carrier = 1, .swayer = 1};
}

static bool is_silent(const loudness_t *loudness)
{
    return (loudness->left.from | loudness->left.to | loudness->right.from | loudness->right.to) ==
           0;
}

/* How far through the tick each sample moves, in 1/(ONE << SHARE_BITS). */
static int32_t share_step(const mixer_t *mixer)
{
    return (ONE << SHARE_BITS) / mixer->count;
}

static ratio_t ramp_at(ramp_t ramp, ratio_t share)
{
    return ramp.from + fixed_mul(ramp.to - ramp.from, share);
}

static void add_sample(int32_t sums[2], ratio_t wave, const loudness_t *loudness, ratio_t share)
{
    if (loudness->is_struck && share < ONE / STRIKES_PER_TICK)
        wave = fixed_mul(wave, share * STRIKES_PER_TICK);
    sums[0] += fixed_mul(wave, ramp_at(loudness->left, share));
    sums[1] += fixed_mul(wave, ramp_at(loudness->right, share));
}

static angle_t angle_of_phase(phase_t phase)
{
    return (angle_t)(phase / PHASES_PER_ANGLE % TURN);
}

void mixer_add_tone(mixer_t *mixer, const tone_t *tone, const loudness_t *loudness)
{
    if (is_silent(loudness))
        return;
    const phase_t step = tone->pitch / (uint32_t)mixer->count;
    const int32_t stride = share_step(mixer);
    phase_t phase = tone->phase;
    for (int32_t i = 0; i < mixer->count; i++, phase += step) {
        const ratio_t share = i * stride >> SHARE_BITS;
        const angle_t sway = 2 * fixed_mul(fixed_sin(angle_of_phase(phase * tone->swayer)),
                                           ramp_at(tone->sway, share));
        add_sample(mixer->sums[i], fixed_sin(angle_of_phase(phase * tone->carrier) + sway),
                   loudness, share);
    }
}

static ratio_t noise_at(uint32_t point, int32_t points)
{
    return (ratio_t)(random_stream(point, (uint32_t)points) % (2 * ONE)) - ONE;
}

void mixer_add_noise(mixer_t *mixer, int32_t points, const loudness_t *loudness)
{
    if (is_silent(loudness))
        return;
    const int32_t stride = share_step(mixer);
    const uint32_t first = (uint32_t)mixer->tick * (uint32_t)points;
    for (int32_t i = 0; i < mixer->count; i++) {
        const ratio_t share = i * stride >> SHARE_BITS;
        const uint32_t point = first + (uint32_t)(share * points / ONE);
        const ramp_t between = {noise_at(point, points), noise_at(point + 1, points)};
        add_sample(mixer->sums[i], ramp_at(between, fixed_smooth(share * points % ONE)), loudness,
                   share);
    }
}

ramp_t ramp_dying(ratio_t peak, ratio_t keeps, ticks_t age, ticks_t length)
{
    if (age < 0 || age >= length)
        return (ramp_t){0, 0};
    for (ticks_t i = 0; i < age; i++)
        peak = fixed_mul(peak, keeps);
    return (ramp_t){peak, age + 1 < length ? fixed_mul(peak, keeps) : 0};
}

phase_t pitch_of_note(int32_t note)
{
    /* The octave from note 108. */
    static const uint16_t hertz[] = {4186, 4435, 4699, 4978, 5274, 5588,
                                     5920, 6272, 6645, 7040, 7459, 7902};
    return HERTZ(hertz[note % 12]) >> (9 - note / 12);
}
