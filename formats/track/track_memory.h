/* Tracks that own their words on the heap. */
#ifndef FORMATS_TRACK_TRACK_MEMORY_H
#define FORMATS_TRACK_TRACK_MEMORY_H

#include "engine/track/track.h"

/* Gives a track words of its own, to be released likewise. */
void track_copy(track_t *copy, const track_t *track);

/* Frees the words of a track that was loaded from a file or a replay. */
void track_free(track_t *track);

#endif
