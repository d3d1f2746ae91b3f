/* Turns a sound list into samples. */
#include "engine/math/random.h"
#include "engine/sound/sources.h"

enum { PHASES_PER_ANGLE = CYCLE / TURN, STRIKES_PER_TICK = 8, SHARE_BITS = 12 };

typedef struct {
    ticks_t tick;
    int32_t count;
    int32_t sums[MAX_TICK_SAMPLES][2]; /* ONE is half of full scale */
} mixer_t;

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
    if (loudness->has_attack && share < ONE / STRIKES_PER_TICK)
        wave = fixed_mul(wave, share * STRIKES_PER_TICK);
    sums[0] += fixed_mul(wave, ramp_at(loudness->left, share));
    sums[1] += fixed_mul(wave, ramp_at(loudness->right, share));
}

static angle_t angle_of_phase(wave_phase_t phase)
{
    return (angle_t)(phase / PHASES_PER_ANGLE % TURN);
}

static void add_tone(mixer_t *mixer, const tone_t *tone, const loudness_t *loudness)
{
    const wave_phase_t step = tone->pitch / (uint32_t)mixer->count;
    const int32_t stride = share_step(mixer);
    wave_phase_t phase = tone->phase;
    for (int32_t i = 0; i < mixer->count; i++, phase += step) {
        const ratio_t share = i * stride >> SHARE_BITS;
        const angle_t modulation = 2 * fixed_mul(fixed_sin(angle_of_phase(phase * tone->modulator)),
                                                 ramp_at(tone->modulation, share));
        add_sample(mixer->sums[i], fixed_sin(angle_of_phase(phase * tone->carrier) + modulation),
                   loudness, share);
    }
}

static ratio_t noise_at(uint32_t point, int32_t points)
{
    return (ratio_t)(random_stream(point, (uint32_t)points) % (2 * ONE)) - ONE;
}

static void add_noise(mixer_t *mixer, int32_t points, const loudness_t *loudness)
{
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

/* Leaves a sum alone up to the knee, and then bends it so that it never reaches full scale. */
static int16_t limit(int32_t sum)
{
    enum { KNEE = 20000, ROOM = 12000 };
    const int32_t excess = min32(abs32(sum) - KNEE, 8 * ROOM);
    return (int16_t)(excess <= 0 ? sum : toward(sum, KNEE + excess * ROOM / (excess + ROOM)));
}

/* A race fades in from tick 0, and out toward its end. */
static ratio_t master_level(const state_t *state)
{
    enum { FADE_IN_TICKS = 6, FADE_OUT_TICKS = SECONDS(1) };
    const race_t *race = &state->race;
    return min32(fixed_share(race->tick, FADE_IN_TICKS),
                 race->end_tick != 0 ? fixed_share(race->end_tick - race->tick, FADE_OUT_TICKS)
                                     : ONE);
}

static void mix(stereo_t samples[], int32_t count, const sound_list_t *list, ratio_t from,
                ratio_t to)
{
    mixer_t mixer = {.tick = list->tick, .count = count};
    for (const sound_t *sound = list->sounds; sound < list->sounds + list->count; sound++) {
        if (sound->noise_points != 0)
            add_noise(&mixer, sound->noise_points, &sound->loudness);
        else
            add_tone(&mixer, &sound->tone, &sound->loudness);
    }
    for (int32_t i = 0; i < count; i++) {
        const ratio_t level = from == to ? from : from + (to - from) * i / count;
        samples[i] = (stereo_t){limit(fixed_scale(mixer.sums[i][0], level)),
                                limit(fixed_scale(mixer.sums[i][1], level))};
    }
}

static ramp_t scaled_ramp(ramp_t ramp, ratio_t share)
{
    return (ramp_t){fixed_scale(ramp.from, share), fixed_scale(ramp.to, share)};
}

/* Quietens the sounds from `first` on. */
static void turn_down(sound_list_t *list, int32_t first, ratio_t cut)
{
    for (int32_t i = first; cut != 0 && i < list->count; i++) {
        loudness_t *loudness = &list->sounds[i].loudness;
        loudness->left = scaled_ramp(loudness->left, ONE - cut);
        loudness->right = scaled_ramp(loudness->right, ONE - cut);
    }
}

void sound_render(stereo_t samples[], int32_t count, const sound_spec_t *spec)
{
    sound_list_t list;
    sound_list_start(&list, spec->before->race.tick);
    sound_add_own_car(&list, spec);
    sound_add_other_vehicles(&list, spec);
    sound_add_signals(&list, spec);
    turn_down(&list, 0, spec->effects_cut);
    const int32_t effects = list.count;
    if (spec->tune != TUNE_NONE)
        sound_add_music(&list, spec->tune);
    turn_down(&list, effects, spec->music_cut);
    mix(samples, count, &list, master_level(spec->before), master_level(spec->after));
}

void sound_render_music(stereo_t samples[], int32_t count, int32_t tune, ticks_t tick)
{
    sound_list_t list;
    sound_list_start(&list, GREEN_LIGHT_TICK + tick);
    sound_add_music(&list, tune);
    mix(samples, count, &list, ONE, ONE);
}
