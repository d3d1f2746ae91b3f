#include "formats/track/track_memory.h"

#include "formats/io/memory.h"

#include <string.h>

void track_copy(track_t *copy, const track_t *track)
{
    uint16_t *words = memory_zeroed(track->word_count, sizeof *words);
    track_open(copy, memcpy(words, track->words, track->word_count * sizeof *words),
               track->word_count);
}

void track_free(track_t *track)
{
    memory_free((void *)track->words);
    *track = (track_t){0};
}
