/* The PC's sound output, through SDL2. */
#ifndef PORTS_PC_PLATFORM_SPEAKER_H
#define PORTS_PC_PLATFORM_SPEAKER_H

#include "ports/common/model/sound_fidelity.h"

/* Zero it for one that is silent. */
typedef struct {
    uint32_t device;
    fidelity_t fidelity;
    stereo_t last;  /* that was queued */
    bool sets_pace; /* the caller follows the sound card, so ticks are never stretched */
    bool hears_two; /* the next car is heard as well as the one that is asked for */
    ratio_t music_cut, effects_cut; /* as in sound_spec_t */
} speaker_t;

/* Returns why there can be no sound, or NULL. Close it before the window. */
const char *speaker_open(speaker_t *speaker, fidelity_t fidelity);
void speaker_close(speaker_t *speaker);

/* Half the percentage sounds about half as loud. */
void speaker_set_volumes(speaker_t *speaker, int32_t music_percent, int32_t effects_percent);

/* Queues one tick. */
void speaker_play(speaker_t *speaker, const sound_spec_t *listener);

/* How many ticks more than it needs are waiting to be heard; 0 if it is silent. */
double speaker_surplus(const speaker_t *speaker);

/* Fades to silence, for when no tick is coming. */
void speaker_fade_out(speaker_t *speaker);

#endif
