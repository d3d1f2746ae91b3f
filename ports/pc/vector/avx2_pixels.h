/* What the parts of avx2.c share. */
#ifndef PORTS_PC_VECTOR_AVX2_PIXELS_H
#define PORTS_PC_VECTOR_AVX2_PIXELS_H

#include "ports/pc/model/raster.h"

#ifdef RASTER_IMPLEMENTATION
RASTER_STEP __m256i load(const void *from)
{
    return _mm256_loadu_si256(from);
}

RASTER_STEP void store(void *to, __m256i value)
{
    _mm256_storeu_si256(to, value);
}

RASTER_STEP __m256d whole(__m256d value)
{
    return _mm256_round_pd(value, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
}

/* Pixels are worked on as their even and their odd bytes, each widened to 16 bits. */
RASTER_STEP __m256i even_bytes(__m256i pixels)
{
    return _mm256_and_si256(pixels, _mm256_set1_epi16(0xFF));
}

RASTER_STEP __m256i odd_bytes(__m256i pixels)
{
    return _mm256_srli_epi16(pixels, 8);
}

RASTER_STEP __m256i join_bytes(__m256i even, __m256i odd)
{
    return _mm256_or_si256(even, _mm256_slli_epi16(odd, 8));
}

RASTER_STEP __m256i in_both_halves(__m256i values)
{
    return _mm256_or_si256(values, _mm256_slli_epi32(values, 16));
}

/* `weights` are in 256ths, in both halves of each pixel. */
RASTER_STEP __m256i share_of(__m256i pixels, __m256i weights)
{
    return join_bytes(_mm256_mulhrs_epi16(_mm256_slli_epi16(even_bytes(pixels), 7), weights),
                      _mm256_mulhrs_epi16(_mm256_slli_epi16(odd_bytes(pixels), 7), weights));
}

RASTER_STEP __m256i mix(__m256i from, __m256i to, __m256i weights)
{
    return _mm256_add_epi16(
        from, _mm256_mulhrs_epi16(_mm256_slli_epi16(_mm256_sub_epi16(to, from), 7), weights));
}

RASTER_STEP __m256i counting(int32_t first, int32_t step)
{
    return _mm256_add_epi32(
        _mm256_set1_epi32(first),
        _mm256_mullo_epi32(_mm256_set1_epi32(step), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)));
}

RASTER_STEP __m256i up_to(__m256i values, int32_t most)
{
    return _mm256_min_epi32(_mm256_max_epi32(values, _mm256_setzero_si256()),
                            _mm256_set1_epi32(most));
}

/* In both halves of each pixel. */
RASTER_STEP __m256i shares_left(__m256i pixels)
{
    const __m128i tops = _mm_setr_epi8(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1);
    return _mm256_sub_epi16(_mm256_set1_epi16(WHOLE_PIXEL),
                            _mm256_shuffle_epi8(pixels, _mm256_broadcastsi128_si256(tops)));
}

RASTER_STEP void copy_cell(canvas_cell_t *to, const canvas_cell_t *from)
{
    store(to, load(from));
}

RASTER_STEP __m256i words_of(uint32_t value)
{
    return _mm256_set1_epi16((int16_t)value);
}

#endif
#endif
