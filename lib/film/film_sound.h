/* A film's sound. It follows the cut, and slows down and speeds up as a tape would. */
#ifndef LIB_FILM_FILM_SOUND_H
#define LIB_FILM_FILM_SOUND_H

#include "lib/film/film.h"

/* One shot's sound, for the ticks that it has lately needed. */
typedef struct {
    const take_t *take;
    ticks_t ticks[2]; /* each is kept by its last bit; -1 for none */
    stereo_t samples[2][MAX_TICK_SAMPLES];
} take_sound_t;

typedef struct {
    const film_t *film;
    fidelity_t fidelity;
    int32_t tune;
    int64_t next_sample, sample_count;
    take_sound_t current, previous;
    ticks_t music_tick;
    stereo_t music[MAX_TICK_SAMPLES];
} film_sound_t;

/* It is at the rate of the film's first machine. */
void film_sound_start(film_sound_t *sound, const film_t *film, int32_t tune);

/* Makes the next samples, but none from this frame on. Returns how many: 0 once it is there. */
size_t film_sound_read(film_sound_t *sound, stereo_t samples[MAX_TICK_SAMPLES], int64_t end_frame);

#endif
