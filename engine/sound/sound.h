/* The sound of one tick. Like a picture it is a function of two adjacent states and nothing else,
 * so any stretch of a race can be made alone, and equals that stretch of the whole. */
#ifndef ENGINE_SOUND_SOUND_H
#define ENGINE_SOUND_SOUND_H

#include "engine/state/state.h"

enum { MIN_TICK_SAMPLES = 256, MAX_TICK_SAMPLES = 1024 };
enum { TUNE_SEA_BREEZE, TUNE_NIGHT_SHIFT, TUNE_REDLINE, TUNE_NONE };

typedef struct {
    int16_t left, right;
} stereo_t;

typedef struct {
    const setup_t *setup;
    const state_t *before, *after;
    int32_t car; /* the one to listen from */
    int32_t tune;
    ratio_t music_cut, effects_cut; /* the share of its loudness that each loses */
} sound_spec_t;

/* Any count of samples within the limits fills the tick: that is how the rate is chosen. */
void sound_render(stereo_t samples[], int32_t count, const sound_spec_t *spec);

/* A tune alone, at a tick from its first bar. */
void sound_render_music(stereo_t samples[], int32_t count, int32_t tune, ticks_t tick);

#endif
