#include "ports/megacd/rom/pcm.h"

#include "engine/math/fixed.h"

enum { LEVEL, PAN, STEP_LOW, STEP_HIGH, LOOP_LOW, LOOP_HIGH, START, CONTROL, MUTES };
enum { SOUNDING = 0x80, CHOOSE_CHANNEL = 0x40, BOTH_SIDES = 0xFF };
enum {
    POSITIVE = 0x80,
    LOOP_MARK = 0xFF,
    BANK_SAMPLES = 4096,
    TICK_SAMPLES = 543,
    STEP_ONE = 2048
};

_Static_assert((int)WAVE_SAMPLES == (int)BANK_SAMPLES,
               "a wave fills a bank, and its mark begins the next");

/* Placed by sub.ld. Only the odd bytes are there. */
extern volatile uint8_t pcm_registers[][2], pcm_bank[BANK_SAMPLES][2];

static void set(size_t which, uint32_t value)
{
    pcm_registers[which][1] = (uint8_t)value;
}

static void load_wave(sound_part_t voice)
{
    const int32_t period = voice_period(voice);
    set(CONTROL, 2U * voice);
    for (int32_t i = 0; i < period; i++) {
        const int8_t sample = voice_sample(voice, i);
        for (int32_t at = i; at < BANK_SAMPLES; at += period)
            pcm_bank[at][1] = (uint8_t)(sample < 0 ? -sample : POSITIVE | sample);
    }
    /* A step can be 32 samples, and must not jump the loop marker. */
    set(CONTROL, 2U * voice + 1);
    for (size_t at = 0; at <= 32; at++)
        pcm_bank[at][1] = LOOP_MARK;
}

void pcm_start(void)
{
    set(MUTES, 0xFF);
    for (sound_part_t voice = 0; (int32_t)voice < VOICE_COUNT; voice++) {
        const uint32_t page = 2U * voice * BANK_SAMPLES >> 8;
        load_wave(voice);
        set(CONTROL, CHOOSE_CHANNEL | voice);
        set(LEVEL, 0);
        set(PAN, BOTH_SIDES);
        set(LOOP_LOW, 0);
        set(LOOP_HIGH, page);
        set(START, page);
    }
    set(CONTROL, SOUNDING);
    set(MUTES, 0);
}

void pcm_play(const rom_voice_t voices[VOICE_COUNT])
{
    enum { STEPS_PER_RATE = ONE * STEP_ONE / (RATE_ONE * TICK_SAMPLES) };
    for (uint32_t channel = 0; channel < VOICE_COUNT; channel++) {
        const uint32_t step =
            (uint32_t)mul16(voices[channel].rate >> 1, STEPS_PER_RATE) / (ONE / 2);
        set(CONTROL, SOUNDING | CHOOSE_CHANNEL | channel);
        set(LEVEL, voices[channel].level);
        set(STEP_LOW, step);
        set(STEP_HIGH, step >> 8);
    }
}
