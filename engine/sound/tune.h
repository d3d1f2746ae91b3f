/* The tunes. Each is 16 bars of four beats, and repeats. */
#ifndef ENGINE_SOUND_TUNE_H
#define ENGINE_SOUND_TUNE_H

#include "engine/sound/sound.h"

enum { TUNE_BARS = 16, BAR_STEPS = 16, NOTE_CHARS = 3 };

/* A note is a letter and an octave, and a capital is a semitone higher: "a4" is 440 Hz, and "F4" is
 * F sharp. In every part '-' holds what came before, within its bar, and '.' is a rest. */
typedef struct {
    const char *chord;  /* four notes: the bass's, then the keyboard's three */
    const char *melody; /* eight eighth notes */
} bar_t;

typedef struct {
    ticks_t step_ticks; /* for a sixteenth note, so that notes begin with ticks */
    /* A character for each sixteenth of every bar. */
    const char *bass;        /* 1 is the root, 5 the fifth and 8 the octave */
    const char *keys;        /* x is the chord, and 1 to 3 are its notes */
    const char *drums;       /* k is the kick, s the snare and h the hat */
    uint32_t lead_modulator; /* the lead's timbre: 1 is brassy and 2 hollow */
    bar_t bars[TUNE_BARS];
} tune_t;

extern const tune_t tunes[TUNE_NONE];

#endif
