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

/* While it is sounding, the chip takes a register's new value only once in each sample, which is
 * 384 cycles. A turn of this loop is 10. */
static void set_slowly(size_t which, uint32_t value)
{
    uint16_t turns = 36;
    set(which, value);
    __asm__ volatile("1: dbra %0,1b" : "+d"(turns));
}

/* As the chip has them. */
static rom_voice_t playing[VOICE_COUNT];
static uint16_t steps[VOICE_COUNT];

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
    set_slowly(CONTROL, 0); /* after a reset it may be sounding */
    set(MUTES, 0xFF);
    for (sound_part_t voice = 0; (int32_t)voice < VOICE_COUNT; voice++) {
        const uint32_t page = 2U * voice * BANK_SAMPLES >> 8;
        load_wave(voice);
        set(CONTROL, CHOOSE_CHANNEL | voice);
        set(LEVEL, 0);
        set(PAN, BOTH_SIDES);
        set(STEP_LOW, 0);
        set(STEP_HIGH, 0);
        set(LOOP_LOW, 0);
        set(LOOP_HIGH, page);
        set(START, page);
        playing[voice].rate = playing[voice].level = steps[voice] = 0;
    }
    set_slowly(CONTROL, SOUNDING);
    set_slowly(MUTES, 0);
}

static void change_voice(uint32_t channel, rom_voice_t voice)
{
    enum { STEPS_PER_RATE = ONE * STEP_ONE / (RATE_ONE * TICK_SAMPLES) };
    const uint16_t step = (uint16_t)((uint32_t)mul16(voice.rate >> 1, STEPS_PER_RATE) / (ONE / 2));
    const uint16_t changes = step ^ steps[channel];
    set_slowly(CONTROL, SOUNDING | CHOOSE_CHANNEL | channel);
    if (changes & 0xFF)
        set_slowly(STEP_LOW, step);
    if (changes >> 8)
        set_slowly(STEP_HIGH, step >> 8);
    if (voice.level != playing[channel].level)
        set_slowly(LEVEL, voice.level);
    playing[channel] = voice;
    steps[channel] = step;
}

void pcm_play(const rom_voice_t voices[VOICE_COUNT])
{
    for (uint32_t channel = 0; channel < VOICE_COUNT; channel++) {
        const rom_voice_t voice = voices[channel];
        if (voice.level != playing[channel].level ||
            (voice.level != 0 && voice.rate != playing[channel].rate))
            change_voice(channel, voice);
    }
}
