/* The steps of image_kernels.h, for avx2.c. */
#ifndef PORTS_PC_VECTOR_AVX2_IMAGES_H
#define PORTS_PC_VECTOR_AVX2_IMAGES_H

#include "ports/pc/vector/avx2_pixels.h"

#ifdef RASTER_IMPLEMENTATION
RASTER_STEP __m256i load_pair(const uint32_t *texels, size_t index)
{
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)&texels[index]));
}

/* Four texels, each blended with the one below it. Loads and blends beat a gather. */
RASTER_STEP __m256i blend_down(const uint32_t *texels, const uint32_t indices[], __m256i weights)
{
    const __m128i by_channel = _mm_setr_epi8(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15);
    const __m256i pairs = _mm256_blend_epi32(
        _mm256_blend_epi32(load_pair(texels, indices[0]), load_pair(texels, indices[1]), 0x0C),
        _mm256_blend_epi32(load_pair(texels, indices[4]), load_pair(texels, indices[5]), 0xC0),
        0xF0);
    return _mm256_maddubs_epi16(_mm256_shuffle_epi8(pairs, _mm256_broadcastsi128_si256(by_channel)),
                                weights);
}

/* A sum has the rows 0, 1, 4 and 5, and then 2, 3, 6 and 7, which is the order that packs. */
RASTER_STEP void add_tap(cell_sum_t sums[WORD_COLUMNS], uint64_t columns, const pc_tap_t *tap,
                         const int32_t places[2], bool is_first)
{
    const pc_tap_t own = *tap;
    const __m256i first_x = counting(places[0], own.down[0]);
    const __m256i first_y = counting(places[1], own.down[1]);
    const __m256i weights = _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)own.weights));
    const __m256i kept = _mm256_set1_epi32(is_first ? 0 : -1);
    const __m256i fraction =
        _mm256_set1_epi32(((1 << BLEND_BITS) - 1) << (TEXEL_BITS - BLEND_BITS));
    const uint32_t *texels = own.image.texels - 1;
    uint32_t indices[WORD_COLUMNS][BAND_ROWS];
    __m256i acrosses[WORD_COLUMNS];
    __m256i downs[WORD_COLUMNS];
    /* In a loop of its own, so that the indices are read from memory and not picked from lanes. */
    for (uint64_t rest = columns; rest != 0; rest &= rest - 1) {
        const int32_t column = __builtin_ctzll(rest);
        const __m256i x =
            up_to(_mm256_add_epi32(first_x, _mm256_set1_epi32(column * own.across[0])),
                  last_place(&own.image, 0));
        const __m256i y =
            up_to(_mm256_add_epi32(first_y, _mm256_set1_epi32(column * own.across[1])),
                  last_place(&own.image, 1));
        store(indices[column],
              _mm256_madd_epi16(_mm256_blend_epi16(_mm256_srli_epi32(x, TEXEL_BITS), y, 0xAA),
                                _mm256_set1_epi32(1 << 16 | own.image.stride)));
        const __m256i down =
            _mm256_srli_epi32(_mm256_and_si256(y, fraction), TEXEL_BITS - BLEND_BITS);
        acrosses[column] = _mm256_srli_epi32(_mm256_and_si256(x, fraction), 1);
        downs[column] = _mm256_add_epi32(
            _mm256_slli_epi32(down, 8), _mm256_sub_epi32(_mm256_set1_epi32(1 << BLEND_BITS), down));
    }
    for (uint64_t rest = columns; rest != 0; rest &= rest - 1) {
        const int32_t column = __builtin_ctzll(rest);
        __builtin_prefetch(texels + indices[column][BAND_ROWS - 1] + 16, 0, 2);
        __builtin_prefetch(texels + indices[column][BAND_ROWS - 1] + 16 + own.image.stride, 0, 2);
#pragma GCC unroll 2
        for (int64_t half = 0; half < 2; half++) {
            const int64_t lane = 0x0100010001000100 + half * 0x0808080808080808;
            const __m256i spread = _mm256_setr_epi64x(lane, lane + 0x0404040404040404, lane,
                                                      lane + 0x0404040404040404);
            const __m256i down = _mm256_shuffle_epi8(downs[column], spread);
            const __m256i left = blend_down(texels, &indices[column][2 * half], down);
            const __m256i right =
                blend_down(texels + own.image.stride, &indices[column][2 * half], down);
            const __m256i blended = _mm256_add_epi16(
                left, _mm256_mulhrs_epi16(_mm256_sub_epi16(right, left),
                                          _mm256_shuffle_epi8(acrosses[column], spread)));
            int16_t *sum = &sums[column].channels[16 * half];
            store(sum, _mm256_add_epi16(_mm256_and_si256(load(sum), kept),
                                        _mm256_mulhrs_epi16(blended, weights)));
        }
    }
}

RASTER_STEP canvas_cell_t finish_sum(const cell_sum_t *sum, colour_t haze)
{
    const __m256i hazes = _mm256_slli_epi16(_mm256_cvtepu8_epi16(_mm_set1_epi32((int32_t)haze)), 7);
    const __m256i shares = _mm256_setr_epi64x(0x0706070607060706, 0x0F0E0F0E0F0E0F0E,
                                              0x0706070607060706, 0x0F0E0F0E0F0E0F0E);
    __m256i halves[2];
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        const __m256i own = load(&sum->channels[16 * half]);
        const __m256i share = _mm256_shuffle_epi8(own, shares);
        halves[half] = _mm256_mulhrs_epi16(
            _mm256_add_epi16(own, _mm256_mulhrs_epi16(_mm256_add_epi16(share, share), hazes)),
            _mm256_set1_epi16(1 << (15 - BLEND_BITS)));
    }
    canvas_cell_t cell;
    store(&cell, _mm256_packus_epi16(halves[0], halves[1]));
    return cell;
}

RASTER_STEP bool underlay_cell(canvas_cell_t *cell, const uint32_t texels[BAND_ROWS],
                               const canvas_cell_t *row_shares)
{
    const __m256i left = shares_left(load(cell));
    const __m256i shares = _mm256_mulhrs_epi16(
        _mm256_add_epi16(left, left), _mm256_slli_epi16(in_both_halves(load(row_shares)), 7));
    const __m256i pixels =
        _mm256_adds_epu8(load(cell), share_of(load(texels), _mm256_add_epi16(shares, shares)));
    store(cell, pixels);
    return _mm256_movemask_ps(_mm256_castsi256_ps(pixels)) == 0xFF;
}

#endif
#endif
