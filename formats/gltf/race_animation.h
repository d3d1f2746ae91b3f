/* A race as an animated glTF scene: the track, the cars and the traffic, with a keyframe for each
 * tick. */
#ifndef FORMATS_GLTF_RACE_ANIMATION_H
#define FORMATS_GLTF_RACE_ANIMATION_H

#include "engine/state/state.h"
#include "formats/io/output.h"
#include "formats/track/world_placement.h"

/* It is all held in memory, and 3D programs do no better with more. */
enum { MAX_ANIMATION_TICKS = SECONDS(3600) };

typedef struct race_animation race_animation_t;

/* The setup must outlive it. A camera rides behind the followed car. The placement may be NULL. */
race_animation_t *race_animation_begin(const setup_t *setup, int32_t followed_car,
                                       const placement_t *placement);

/* States must come in order. Returns false, and adds nothing, once it is full. */
bool race_animation_add(race_animation_t *race, const state_t *state);

/* Writes it, and releases it. It must have had a state. */
void race_animation_finish(race_animation_t *race, FILE *file);

#endif
