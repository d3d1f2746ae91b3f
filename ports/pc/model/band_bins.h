/* Which items of a list reach each band of a picture: a word for each band and 64 items. */
#ifndef PORTS_PC_MODEL_BAND_BINS_H
#define PORTS_PC_MODEL_BAND_BINS_H

#include "ports/pc/model/coverage_canvas.h"

enum { WORD_ITEMS = 64 };

static inline size_t bins_bytes(int32_t capacity, int32_t height)
{
    return (size_t)units_for(capacity, WORD_ITEMS) * (size_t)units_for(height, BAND_ROWS) *
           sizeof(uint64_t);
}

/* Items must be added in order, from 0. The bins need no clearing. */
static inline void bins_add(uint64_t bins[], size_t bands, size_t index, size_t first_band,
                            size_t last_band)
{
    uint64_t *words = &bins[index / WORD_ITEMS * bands];
    const uint64_t bit = UINT64_C(1) << index % WORD_ITEMS;
    if (bit == 1)
        __builtin_memset(words, 0, bands * sizeof *words);
    /* Most reach one band or two, which so take no loop. */
    words[first_band] |= bit;
    words[last_band] |= bit;
    for (size_t band = first_band + 1; band < last_band; band++)
        words[band] |= bit;
}

/* Goes through a band's items in order. */
typedef struct {
    const uint64_t *word;
    uint64_t rest;
    int32_t bands, base, count;
} bin_reader_t;

static inline bin_reader_t bins_read(const uint64_t bins[], int32_t bands, int32_t count,
                                     int32_t band)
{
    return (bin_reader_t){&bins[band], count > 0 ? bins[band] : 0, bands, 0, count};
}

static inline bool bins_next(bin_reader_t *reader, int32_t *index)
{
    while (reader->rest == 0) {
        reader->base += WORD_ITEMS;
        if (reader->base >= reader->count)
            return false;
        reader->word += reader->bands;
        reader->rest = *reader->word;
    }
    *index = reader->base + __builtin_ctzll(reader->rest);
    reader->rest &= reader->rest - 1;
    return true;
}

#endif
