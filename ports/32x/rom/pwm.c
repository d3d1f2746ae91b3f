#include "ports/32x/rom/pwm.h"

#include "engine/math/fixed.h"
#include "ports/32x/rom/hardware.h"

enum {
    NTSC_PULSE_CYCLES = 1047, /* 22 kHz */
    PAL_PULSE_CYCLES = 1037,  /* the same, from a slower clock */
    LEAST_PULSE = 2,
    MOST_PULSE = PAL_PULSE_CYCLES - 2,
    SILENCE = PAL_PULSE_CYCLES / 2,
    TICK_SAMPLES = 367,
    BLOCK_SAMPLES = 16,  /* are mixed at once */
    QUEUE_SAMPLES = 3,   /* the chip's */
    RING_SAMPLES = 1536, /* start.s knows these two */
    LEAD_SAMPLES = 2 * TICK_SAMPLES,
    NOISES = 2,
};

_Static_assert(RING_SAMPLES % BLOCK_SAMPLES == 0 && RING_SAMPLES % QUEUE_SAMPLES == 0,
               "nothing is split by the ring's end");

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

uint32_t pwm_position(void)
{
    return (uint32_t)(SHARED(uintptr_t, pwm_next) - (uintptr_t)&SHARED(uint16_t, pwm_ring[0])) / 2;
}

uint32_t pwm_samples_since(uint32_t position)
{
    return (pwm_position() + RING_SAMPLES - position) % RING_SAMPLES;
}

static inline int32_t sample_at(const int8_t *wave, uint32_t phase, uint32_t mask, int32_t level)
{
#ifdef __sh__
    /* GCC's own code is a third longer. */
    int32_t product;
    __asm__("swap.w %1,%0\n\tand %2,%0\n\tmov.b @(%0,%3),%0\n\tmuls.w %0,%4\n\tsts macl,%0"
            : "=&z"(product)
            : "r"(phase), "r"(mask), "r"(wave), "r"(level)
            : "macl");
    return product;
#else
    return mul16(wave[phase >> 16 & mask], level);
#endif
}

static void add_wave(int32_t sums[], const int32_t *end, sound_part_t index, rom_voice_t voice)
{
    const uint32_t step = voice.rate * (uint32_t)((1 << 24) / (RATE_ONE * TICK_SAMPLES)) >> 8;
    const uint32_t mask = (uint32_t)voice_period(index) - 1;
    const int8_t *wave = waves[index];
    uint32_t phase = phases[index];
    for (; sums < end; sums += BLOCK_SAMPLES) {
#pragma GCC unroll 16
        for (size_t i = 0; i < BLOCK_SAMPLES; i++, phase += step)
            sums[i] += sample_at(wave, phase, mask, voice.level);
    }
    phases[index] = phase;
}

/* A sum is in 256ths of two cycles. */
static void store_block(uint16_t pulses[], const int32_t sums[])
{
#pragma GCC unroll 16
    for (size_t i = 0; i < BLOCK_SAMPLES; i++) {
        uint32_t pulse = (uint32_t)sums[i] * 2 >> 8;
        if (__builtin_expect(pulse > MOST_PULSE - LEAST_PULSE, 0))
            pulse = sums[i] < 0 ? 0 : MOST_PULSE - LEAST_PULSE;
        pulses[i] = (uint16_t)(pulse + LEAST_PULSE);
    }
}

void pwm_mix(const rom_voice_t voices[VOICE_COUNT])
{
    int32_t sums[LEAD_SAMPLES];
    const uint32_t lead = (mixed + RING_SAMPLES - pwm_position()) % RING_SAMPLES;
    const uint32_t blocks = lead <= LEAD_SAMPLES ? (LEAD_SAMPLES - lead) / BLOCK_SAMPLES : 0;
    const int32_t *end = sums + blocks * BLOCK_SAMPLES;
    for (int32_t *block = sums; block < end; block += BLOCK_SAMPLES) {
#pragma GCC unroll 16
        for (size_t i = 0; i < BLOCK_SAMPLES; i++)
            block[i] = middle << 7;
    }
    for (sound_part_t voice = 0; (int32_t)voice < VOICE_COUNT; voice++) {
        if (voices[voice].level != 0)
            add_wave(sums, end, voice, voices[voice]);
    }
    for (const int32_t *block = sums; block < end; block += BLOCK_SAMPLES) {
        store_block(&pwm_ring[mixed], block);
        mixed = mixed + BLOCK_SAMPLES < RING_SAMPLES ? mixed + BLOCK_SAMPLES : 0;
    }
    middle = min32(middle + 16, SILENCE - LEAST_PULSE);
}

void pwm_start(bool is_50_hz)
{
    enum { EACH_TO_ITS_SIDE = 0x05 };
    adapter.pwm_cycle = is_50_hz ? PAL_PULSE_CYCLES : NTSC_PULSE_CYCLES;
    adapter.pwm_control = QUEUE_SAMPLES << 8 | EACH_TO_ITS_SIDE;
    adapter.enables = OWNS_VIDEO | ENABLE_PWM;
}
