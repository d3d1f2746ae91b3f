/* Compressed states in memory, with random access. They take about as much space as their file. */
#ifndef LIB_PLAYBACK_STATE_CACHE_H
#define LIB_PLAYBACK_STATE_CACHE_H

#include "engine/state/state.h"

typedef struct state_cache state_cache_t;

/* It keeps the fields of this layout, which is copied. */
state_cache_t *state_cache_create(const layout_t *layout);
void state_cache_free(state_cache_t *cache);

void state_cache_add(state_cache_t *cache, const state_t *state);
int32_t state_cache_count(const state_cache_t *cache);

/* Fills in the layout's fields, and leaves the rest. An index near a recent one is quickest. */
void state_cache_get(state_cache_t *cache, int32_t index, state_t *state);

#endif
