#include "ports/32x/rom/pwm.h"

#include "engine/math/fixed.h"
#include "ports/32x/rom/machine.h"

enum {
    PULSE_CYCLES = 1047, /* 22 kHz */
    TICK_SAMPLES = 367,
    SILENCE = PULSE_CYCLES / 2,
    QUEUE_SAMPLES = 3, /* the chip's */
    RING_SAMPLES = 1024,
    LEAD_SAMPLES = 2 * TICK_SAMPLES,
    NOISES = 2,
};

static int8_t wave_store[(VOICE_COUNT - NOISES) * CYCLE_SAMPLES + NOISES * WAVE_SAMPLES];
static const int8_t *waves[VOICE_COUNT];
static uint32_t phases[VOICE_COUNT]; /* in 65536ths of a sample */

static uint16_t ring[RING_SAMPLES];
static uint32_t mixed, played; /* counts of samples */
static int32_t middle;         /* it rises to SILENCE, since a jump would click */

void pwm_make_waves(void)
{
    int8_t *next = wave_store;
    for (part_t voice = 0; (int32_t)voice < VOICE_COUNT; voice++) {
        waves[voice] = next;
        for (int32_t i = 0; i < voice_period(voice); i++)
            *next++ = voice_sample(voice, i);
    }
}

static void add_voice(int32_t sums[], uint32_t count, part_t index, voice_t voice)
{
    const uint32_t step = voice.pace * (uint32_t)((1 << 24) / (PACE_ONE * TICK_SAMPLES)) >> 8;
    const uint32_t last = (uint32_t)voice_period(index) - 1;
    const int8_t *wave = waves[index];
    uint32_t phase = phases[index];
#pragma GCC unroll 4
    for (const int32_t *end = sums + count; sums < end; sums++, phase += step)
        *sums += mul16(wave[phase >> 16 & last], voice.level);
    phases[index] = phase;
}

void pwm_mix(const voice_t voices[VOICE_COUNT])
{
    int32_t sums[LEAD_SAMPLES];
    const uint32_t count =
        (uint32_t)min32((int32_t)(SHARED(uint32_t, played) + LEAD_SAMPLES - mixed), LEAD_SAMPLES);
    for (uint32_t i = 0; i < count; i++)
        sums[i] = middle << 7;
    for (part_t voice = 0; (int32_t)voice < VOICE_COUNT; voice++) {
        if (voices[voice].level != 0)
            add_voice(sums, count, voice, voices[voice]);
    }
    for (uint32_t i = 0; i < count; i++)
        ring[(mixed + i) % RING_SAMPLES] =
            (uint16_t)((uint32_t)clamp32(sums[i], 2 << 7, (PULSE_CYCLES - 2) << 7) * 2 >> 8);
    keep_order();
    mixed += count;
    middle = min32(middle + 16, SILENCE);
}

void pwm_start(void)
{
    enum { EACH_TO_ITS_SIDE = 0x05 };
    adapter.pwm_cycle = PULSE_CYCLES;
    adapter.pwm_control = QUEUE_SAMPLES << 8 | EACH_TO_ITS_SIDE;
    adapter.enables = OWNS_VIDEO | ENABLE_PWM;
}

void pwm_interrupt(void)
{
    adapter.clear_pwm = 0;
    if (SHARED(uint32_t, mixed) - played < QUEUE_SAMPLES)
        return;
    for (uint32_t i = 0; i < QUEUE_SAMPLES; i++)
        adapter.pwm_both = SHARED(uint16_t, ring[(played + i) % RING_SAMPLES]);
    played += QUEUE_SAMPLES;
}
