/* A console cannot afford the synthesiser. It has a voice for each part of the score, which plays
 * one looped wave at the pitch and level of that part's loudest sound. */
#ifndef PORTS_COMMON_ROM_VOICES_H
#define PORTS_COMMON_ROM_VOICES_H

#include "engine/sound/sound_list.h"

enum {
    VOICE_COUNT = PART_TRAFFIC,
    VOICE_LEAD = PART_LEAD,
    MUSIC_VOICES = VOICE_COUNT - VOICE_LEAD,
    CYCLE_SAMPLES = 256,
    WAVE_SAMPLES = 4096,
    RATE_ONE = 4,
    WAVE_PEAK = 126,
};

typedef struct {
    uint16_t rate;  /* the samples of its wave that go by in a tick, in 1/RATE_ONE */
    uint16_t level; /* to 255, which is half of full scale */
} rom_voice_t;

/* Each voice that has a sound in the score gets it, unless it is already louder. */
void voices_assign(rom_voice_t voices[VOICE_COUNT], const sound_list_t *score);

/* The length after which a voice's wave repeats: CYCLE_SAMPLES, or WAVE_SAMPLES for a noise. */
int32_t voice_period(sound_part_t voice);
int8_t voice_sample(sound_part_t voice, int32_t index);

#endif
