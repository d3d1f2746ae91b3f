/* A race as an animated glTF scene: the track, the cars and the traffic, with a key for
 * each tick. */
#ifndef FORMATS_GLTF_FILM_H
#define FORMATS_GLTF_FILM_H

#include "engine/race/state.h"
#include "formats/io/output.h"

/* It is all held in memory, and 3D programs do no better with more. */
enum { MOST_FILM_TICKS = SECONDS(3600) };

typedef struct film film_t;

/* The setup must outlive it. A camera rides behind the followed car. */
film_t *film_begin(const setup_t *setup, int32_t followed_car);

/* States must come in order. Returns false, and adds nothing, once it is full. */
bool film_add(film_t *film, const state_t *state);

/* Writes it, and releases it. It must have had a state. */
void film_finish(film_t *film, FILE *file);

#endif
