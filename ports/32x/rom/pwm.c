#include "ports/32x/rom/pwm.h"

#include "engine/math/fixed.h"
#include "ports/32x/rom/hardware.h"

enum {
    PULSE_CYCLES = 1047, /* 22 kHz */
    TICK_SAMPLES = 367,
    SILENCE = PULSE_CYCLES / 2,
    QUEUE_SAMPLES = 3,   /* the chip's */
    RING_SAMPLES = 1536, /* start.s knows these two */
    LEAD_SAMPLES = 2 * TICK_SAMPLES,
    NOISES = 2,
};

static int8_t wave_store[(VOICE_COUNT - NOISES) * CYCLE_SAMPLES + NOISES * WAVE_SAMPLES];
static const int8_t *waves[VOICE_COUNT];
static uint32_t phases[VOICE_COUNT]; /* in 65536ths of a sample */

/* The interrupt in start.s plays the ring. */
uint16_t pwm_ring[RING_SAMPLES];
const volatile uint16_t *pwm_next;

static uint32_t mixed; /* where the next sample goes */
static int32_t middle; /* it rises to SILENCE, since a jump would click */

void pwm_make_waves(void)
{
    int8_t *next = wave_store;
    pwm_next = &SHARED(uint16_t, pwm_ring[0]);
    for (sound_part_t voice = 0; (int32_t)voice < VOICE_COUNT; voice++) {
        waves[voice] = next;
        for (int32_t i = 0; i < voice_period(voice); i++)
            *next++ = voice_sample(voice, i);
    }
}

static inline __attribute__((always_inline)) void
add_wave(int32_t sums[], uint32_t count, sound_part_t index, rom_voice_t voice, uint32_t period)
{
    const uint32_t step = voice.rate * (uint32_t)((1 << 24) / (RATE_ONE * TICK_SAMPLES)) >> 8;
    const int8_t *wave = waves[index];
    uint32_t phase = phases[index];
#pragma GCC unroll 8
    for (const int32_t *end = sums + count; sums < end; sums++, phase += step)
        *sums += mul16(wave[(phase >> 16) % period], voice.level);
    phases[index] = phase;
}

void pwm_mix(const rom_voice_t voices[VOICE_COUNT])
{
    int32_t sums[LEAD_SAMPLES];
    const uint32_t played =
        (uint32_t)(SHARED(uintptr_t, pwm_next) - (uintptr_t)&SHARED(uint16_t, pwm_ring[0])) / 2;
    const uint32_t lead = (mixed + RING_SAMPLES - played) % RING_SAMPLES;
    const uint32_t count = lead <= LEAD_SAMPLES ? LEAD_SAMPLES - lead : 0;
    for (uint32_t i = 0; i < count; i++)
        sums[i] = middle << 7;
    for (sound_part_t voice = 0; (int32_t)voice < VOICE_COUNT; voice++) {
        if (voices[voice].level != 0 && voice_period(voice) == CYCLE_SAMPLES)
            add_wave(sums, count, voice, voices[voice], CYCLE_SAMPLES);
        else if (voices[voice].level != 0)
            add_wave(sums, count, voice, voices[voice], WAVE_SAMPLES);
    }
    uint32_t at = mixed;
    for (const int32_t *sum = sums; sum < sums + count; sum++) {
        pwm_ring[at] =
            (uint16_t)((uint32_t)clamp32(*sum, 2 << 7, (PULSE_CYCLES - 2) << 7) * 2 >> 8);
        at = at + 1 < RING_SAMPLES ? at + 1 : 0;
    }
    mixed = at;
    middle = min32(middle + 16, SILENCE);
}

void pwm_start(void)
{
    enum { EACH_TO_ITS_SIDE = 0x05 };
    adapter.pwm_cycle = PULSE_CYCLES;
    adapter.pwm_control = QUEUE_SAMPLES << 8 | EACH_TO_ITS_SIDE;
    adapter.enables = OWNS_VIDEO | ENABLE_PWM;
}
