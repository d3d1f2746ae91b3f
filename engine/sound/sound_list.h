/* The tones and noises of one tick. Time is counted in ticks and never in samples, and
 * every loudness runs from its value in one state to its value in the next, so ticks join up. */
#ifndef ENGINE_SOUND_SOUND_LIST_H
#define ENGINE_SOUND_SOUND_LIST_H

#include "engine/sound/sound.h"

/* A part of a wave's cycle, in 1/CYCLE. It wraps at 256 cycles. */
typedef uint32_t wave_phase_t;

enum { CYCLE = 1 << 24 };

/* A pitch as the phase that it gains in a tick. */
#define HERTZ(hertz) ((wave_phase_t)(hertz) * (CYCLE / TICKS_PER_SECOND))

/* A value at the start of the tick, and at its end. */
typedef struct {
    ratio_t from, to;
} ramp_t;

typedef struct {
    ramp_t left, right;
    bool has_attack; /* it starts in this tick, and rises to `from` within 2 ms */
} loudness_t;

/* A sine wave whose phase is modulated by another: two-operator FM. */
typedef struct {
    wave_phase_t phase, pitch;
    uint32_t carrier, modulator; /* the harmonics of `pitch` that the two are */
    ramp_t modulation;           /* ONE is half a cycle */
} tone_t;

/* A console has a voice for each of these but the last. */
typedef enum {
    PART_ENGINE,
    PART_TYRES,
    PART_ROAR, /* noises only, as are the drums */
    PART_BELL,
    PART_LEAD,
    PART_BASS,
    PART_KEYS,
    PART_DRUMS,
    PART_TRAFFIC,
} sound_part_t;

typedef struct {
    sound_part_t part;
    loudness_t loudness;  /* ONE is half of full scale */
    int32_t noise_points; /* 0 for a tone */
    tone_t tone;
} sound_t;

/* The own car makes 7, the others 15, the signals 13 and the music 9. */
enum { MAX_SOUNDS = 44 };

typedef struct {
    ticks_t tick;
    int32_t count;
    sound_t sounds[MAX_SOUNDS];
} sound_list_t;

static inline void sound_list_start(sound_list_t *list, ticks_t tick)
{
    list->tick = tick;
    list->count = 0;
}

/* `pan` runs from -ONE on the left to ONE on the right. */
loudness_t loudness_of(ramp_t level, ratio_t pan);

/* A tone whose pitch never changes, in step with the ticks. */
tone_t tone_steady(const sound_list_t *list, wave_phase_t pitch);

void sound_list_add_tone(sound_list_t *list, sound_part_t part, const tone_t *tone,
                         const loudness_t *loudness);

/* Noise of up to about 30 Hz for each of `points`, which is at most MIN_TICK_SAMPLES. */
void sound_list_add_noise(sound_list_t *list, sound_part_t part, int32_t points,
                          const loudness_t *loudness);

/* A level that starts at `peak`, `keeps` a share of itself each tick, and ends after `length`. */
ramp_t ramp_dying(ratio_t peak, ratio_t keeps, ticks_t age, ticks_t length);

/* The pitch of a MIDI note: 69 is 440 Hz. */
wave_phase_t pitch_of_note(int32_t note);

#endif
