/* Adds tones and noises to one tick of sound. Time is counted in ticks and never in samples, and
 * every loudness runs from its value in one state to its value in the next, so ticks join up. */
#ifndef ENGINE_SOUND_MIXER_H
#define ENGINE_SOUND_MIXER_H

#include "engine/sound/sound.h"

/* A part of a wave's cycle, in 1/CYCLE. It wraps at 256 cycles. */
typedef uint32_t phase_t;

enum { CYCLE = 1 << 24 };

/* A pitch as the phase that it gains in a tick. */
#define HERTZ(hertz) ((phase_t)(hertz) * (CYCLE / TICKS_PER_SECOND))

typedef struct {
    ticks_t tick;
    int32_t count;
    int32_t sums[MAX_TICK_SAMPLES][2]; /* ONE is half of full scale */
} mixer_t;

/* A value at the start of the tick, and at its end. */
typedef struct {
    ratio_t from, to;
} ramp_t;

typedef struct {
    ramp_t left, right;
    bool is_struck; /* it starts in this tick, and rises to `from` within 2 ms */
} loudness_t;

/* A sine wave whose phase is swayed by another: two-operator FM. */
typedef struct {
    phase_t phase, pitch;
    uint32_t carrier, swayer; /* the harmonics of `pitch` that the two are */
    ramp_t sway;              /* ONE is half a cycle */
} tone_t;

/* `pan` runs from -ONE on the left to ONE on the right. */
loudness_t loudness_of(ramp_t level, ratio_t pan);

/* A tone whose pitch never changes, in step with the ticks. */
tone_t tone_steady(const mixer_t *mixer, phase_t pitch);

void mixer_add_tone(mixer_t *mixer, const tone_t *tone, const loudness_t *loudness);

/* Noise of up to about 30 Hz for each of `points`, which is at most MIN_TICK_SAMPLES. */
void mixer_add_noise(mixer_t *mixer, int32_t points, const loudness_t *loudness);

/* A level that starts at `peak`, keeps `keeps` of itself in each tick, and is gone after `length`.
 */
ramp_t ramp_dying(ratio_t peak, ratio_t keeps, ticks_t age, ticks_t length);

/* The pitch of a MIDI note: 69 is 440 Hz. */
phase_t pitch_of_note(int32_t note);

#endif
