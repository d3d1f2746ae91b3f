/* States in memory, to be had in any order. They take about the room that their file does. */
#ifndef FORMATS_REPLAY_REEL_H
#define FORMATS_REPLAY_REEL_H

#include "engine/race/state.h"

typedef struct reel reel_t;

/* It keeps the fields of this layout, which is copied. */
reel_t *reel_create(const layout_t *layout);
void reel_free(reel_t *reel);

void reel_add(reel_t *reel, const state_t *state);
int32_t reel_count(const reel_t *reel);

/* Fills in the layout's fields, and leaves the rest. An index near a recent one is quickest. */
void reel_get(reel_t *reel, int32_t index, state_t *state);

#endif
