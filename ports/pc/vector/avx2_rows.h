/* The steps of row_kernels.h, for avx2.c. */
#ifndef PORTS_PC_VECTOR_AVX2_ROWS_H
#define PORTS_PC_VECTOR_AVX2_ROWS_H

#include "ports/pc/vector/avx2_pixels.h"

#ifdef RASTER_IMPLEMENTATION
RASTER_STEP void fill_chunk(colour_t pixels[], colour_t colour)
{
    store(pixels, _mm256_set1_epi32((int32_t)colour));
}

RASTER_STEP __m256i weights_of(__m256i shares)
{
    return in_both_halves(_mm256_add_epi32(shares, shares));
}

RASTER_STEP void ramp_chunk(colour_t pixels[], colour_t from, colour_t to, int32_t share,
                            int32_t slope)
{
    const __m256i weights =
        weights_of(up_to(_mm256_srai_epi32(counting(share, slope), RAMP_BITS), WHOLE_PIXEL));
    store(pixels,
          _mm256_adds_epu8(
              _mm256_subs_epu8(load(pixels), share_of(_mm256_set1_epi32((int32_t)from), weights)),
              share_of(_mm256_set1_epi32((int32_t)to), weights)));
}

RASTER_STEP void composite_chunk(colour_t pixels[], __m256i over, bool is_opaque)
{
    const __m256i left = shares_left(over);
    const __m256i sums =
        is_opaque ? over
                  : _mm256_adds_epu8(over, share_of(load(pixels), _mm256_add_epi16(left, left)));
    store(pixels, _mm256_and_si256(sums, _mm256_set1_epi32(COLOUR_WHITE)));
}

RASTER_STEP void composite_cells(colour_t pixels[], size_t width,
                                 const canvas_cell_t cells[CHUNK_PIXELS], bool is_opaque)
{
#pragma GCC unroll 2
    for (size_t y = 0; y < BAND_ROWS; y += 4, pixels += 4 * width) {
        __m256i pairs[4];
#pragma GCC unroll 4
        for (size_t x = 0; x < 4; x++)
            pairs[x] = _mm256_loadu2_m128i((const void *)&cells[x + 4].rows[y],
                                           (const void *)&cells[x].rows[y]);
        const __m256i upper[2] = {_mm256_unpacklo_epi32(pairs[0], pairs[1]),
                                  _mm256_unpacklo_epi32(pairs[2], pairs[3])};
        const __m256i lower[2] = {_mm256_unpackhi_epi32(pairs[0], pairs[1]),
                                  _mm256_unpackhi_epi32(pairs[2], pairs[3])};
        composite_chunk(pixels, _mm256_unpacklo_epi64(upper[0], upper[1]), is_opaque);
        composite_chunk(pixels + width, _mm256_unpackhi_epi64(upper[0], upper[1]), is_opaque);
        composite_chunk(pixels + 2 * width, _mm256_unpacklo_epi64(lower[0], lower[1]), is_opaque);
        composite_chunk(pixels + 3 * width, _mm256_unpackhi_epi64(lower[0], lower[1]), is_opaque);
    }
}

#endif
#endif
