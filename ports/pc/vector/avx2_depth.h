/* The steps that work with the depth buffer, for avx2.c. */
#ifndef PORTS_PC_VECTOR_AVX2_DEPTH_H
#define PORTS_PC_VECTOR_AVX2_DEPTH_H

#include "ports/pc/vector/avx2_pixels.h"

#ifdef RASTER_IMPLEMENTATION
RASTER_STEP canvas_flags_t find_nearer(const int32_t *inv_depth, size_t width, int32_t limit)
{
    __m256i nearest = load(inv_depth);
    __m256i furthest = nearest;
#pragma GCC unroll 8
    for (size_t y = 1; y < BAND_ROWS; y++) {
        nearest = _mm256_max_epi32(nearest, load(&inv_depth[y * width]));
        furthest = _mm256_min_epi32(furthest, load(&inv_depth[y * width]));
    }
    const __m256i limits = _mm256_set1_epi32(limit);
    return (canvas_flags_t){.touched = (uint64_t)_mm256_movemask_ps(
                                _mm256_castsi256_ps(_mm256_cmpgt_epi32(nearest, limits))),
                            .full = (uint64_t)_mm256_movemask_ps(
                                _mm256_castsi256_ps(_mm256_cmpgt_epi32(furthest, limits)))};
}

RASTER_STEP bool test_chunk(uint32_t wins[SPAN_CHUNK], const shade_span_t *span, int32_t x,
                            uint32_t start, const uint32_t steps[SPAN_CHUNK], bool is_inner)
{
    __m256i any = _mm256_setzero_si256();
#pragma GCC unroll 2
    for (int32_t i = 0; i < SPAN_CHUNK; i += 8) {
        const __m256i columns = _mm256_add_epi32(_mm256_set1_epi32(x), counting(i, 1));
        const __m256i kept =
            is_inner ? _mm256_set1_epi32(~ANTIALIASED)
                     : _mm256_andnot_si256(
                           _mm256_cmpgt_epi32(_mm256_set1_epi32(span->first), columns),
                           _mm256_slli_epi32(
                               _mm256_cmpgt_epi32(_mm256_set1_epi32(span->end), columns), 1));
        const __m256i here = _mm256_and_si256(
            _mm256_add_epi32(_mm256_set1_epi32((int32_t)start), load(&steps[i])), kept);
        const __m256i there = load(&span->inv_depth[x + i]);
        const __m256i won = _mm256_cmpgt_epi32(here, there);
        store(&wins[i], won);
        if (span->sets_depth)
            store(&span->inv_depth[x + i], _mm256_max_epi32(here, there));
        any = _mm256_or_si256(any, won);
    }
    return _mm256_movemask_epi8(any) != 0;
}

RASTER_STEP void put_won(colour_t pixels[], const uint32_t wins[], __m256i colours)
{
    store(pixels, _mm256_blendv_epi8(load(pixels), colours, load(wins)));
}

RASTER_STEP void put_chunk(colour_t pixels[], const uint32_t wins[SPAN_CHUNK], colour_t colour)
{
    put_won(pixels, wins, _mm256_set1_epi32((int32_t)colour));
    put_won(pixels + 8, wins + 8, _mm256_set1_epi32((int32_t)colour));
}

/* The finest squares under two chunks, the first's in the low half of each lane. */
RASTER_STEP __m256i squares_under(const shade_segment_t *segment, size_t axis, uint32_t x)
{
    const uint32_t step = segment->steps[axis];
    /* In the order that unpacks into rows of pixels. */
    const __m256i places =
        _mm256_add_epi32(_mm256_set1_epi32((int32_t)(segment->ground[axis] + x * step)),
                         _mm256_mullo_epi32(_mm256_set1_epi32((int32_t)step),
                                            _mm256_setr_epi32(0, 2, 8, 10, 4, 6, 12, 14)));
    const __m256i later = _mm256_add_epi32(places, _mm256_set1_epi32((int32_t)(SPAN_CHUNK * step)));
    return _mm256_blend_epi16(_mm256_srli_epi32(places, FINEST_GRAIN_BITS),
                              _mm256_slli_epi32(later, 16 - FINEST_GRAIN_BITS), 0xAA);
}

RASTER_STEP __m256i light_at(const shade_segment_t *segment, uint32_t x)
{
    const __m256i u = squares_under(segment, 0, x);
    const __m256i v = squares_under(segment, 1, x);
    __m256i light = words_of(~(uint32_t)segment->faded);
#pragma GCC unroll 3
    for (int32_t octave = 0; octave < OCTAVES; octave++) {
        const __m256i mixed = _mm256_add_epi16(
            _mm256_mullo_epi16(_mm256_srli_epi16(u, octave * OCTAVE_BITS), words_of(GRAIN_ACROSS)),
            _mm256_mullo_epi16(_mm256_srli_epi16(v, octave * OCTAVE_BITS), words_of(GRAIN_ALONG)));
        const __m256i chance = _mm256_mullo_epi16(
            _mm256_xor_si256(mixed, _mm256_srli_epi16(mixed, 7)), words_of(GRAIN_MIXER));
        light = _mm256_sub_epi16(light,
                                 _mm256_mulhi_epu16(chance, words_of(segment->strengths[octave])));
    }
    return light;
}

RASTER_STEP void put_shades(colour_t pixels[], const uint32_t wins[], __m256i shades, colour_t haze)
{
    const __m256i hazed = _mm256_add_epi32(shades, _mm256_set1_epi32((int32_t)haze));
    put_won(pixels, wins, _mm256_unpacklo_epi32(hazed, hazed));
    put_won(pixels + 8, wins + 8, _mm256_unpackhi_epi32(hazed, hazed));
}

RASTER_STEP void texture_chunks(colour_t pixels[], const uint32_t wins[], uint64_t shown,
                                const shade_segment_t *segment)
{
    while (shown != 0) {
        const uint32_t chunk = (uint32_t)__builtin_ctzll(shown);
        const uint32_t x = chunk * SPAN_CHUNK;
        const __m256i light = light_at(segment, x);
        const __m256i reds = _mm256_mulhi_epu16(light, words_of(colour_red(segment->own)));
        const __m256i rest =
            join_bytes(_mm256_mulhi_epu16(light, words_of(colour_blue(segment->own))),
                       _mm256_mulhi_epu16(light, words_of(colour_green(segment->own))));
        put_shades(&pixels[x], &wins[x],
                   _mm256_blend_epi16(rest, _mm256_slli_epi32(reds, 16), 0xAA), segment->haze);
        if (shown >> chunk & 2)
            put_shades(&pixels[x + SPAN_CHUNK], &wins[x + SPAN_CHUNK],
                       _mm256_blend_epi16(_mm256_srli_epi32(rest, 16), reds, 0xAA), segment->haze);
        shown &= ~(UINT64_C(3) << chunk);
    }
}

RASTER_STEP void antialias_chunk(const edge_chunk_t *chunk)
{
    const pixel_pair_t *pair = &chunk->first;
    const __m256i pixels[2] = {load(pair->pixels[0]), load(pair->pixels[1])};
    /* Most edges are between facets of one colour. */
    if (_mm256_movemask_epi8(_mm256_cmpeq_epi32(pixels[0], pixels[1])) == -1)
        return;
    const __m256i inv_depths[2] = {load(pair->inv_depths[0]), load(pair->inv_depths[1])};
    const __m256i past_middle = _mm256_sub_epi32(
        up_to(counting(chunk->part, chunk->step), 2 * HALF_PIXEL), _mm256_set1_epi32(HALF_PIXEL));
    const __m256i crosses_first = _mm256_srai_epi32(past_middle, 31);
    const __m256i error = _mm256_abs_epi32(
        _mm256_sub_epi32(counting((int32_t)chunk->inv_depth, (int32_t)chunk->inv_depth_step),
                         load(pair->is_second_inner ? pair->inv_depths[1] : pair->inv_depths[0])));
    /* Each of these has its top bit set where a pair is to be left alone. */
    const __m256i outside =
        _mm256_or_si256(counting(-chunk->columns.first, 1), counting(chunk->columns.end - 1, -1));
    const __m256i hidden =
        _mm256_or_si256(error, _mm256_sub_epi32(_mm256_set1_epi32(TOLERANCE), error));
    const __m256i done = _mm256_or_si256(
        _mm256_cmpeq_epi32(pixels[0], pixels[1]),
        _mm256_slli_epi32(_mm256_blendv_epi8(inv_depths[1], inv_depths[0], crosses_first), 31));
    const __m256i left_alone =
        _mm256_srai_epi32(_mm256_or_si256(_mm256_or_si256(outside, hidden), done), 31);
    const __m256i from = _mm256_blendv_epi8(pixels[1], pixels[0], crosses_first);
    const __m256i to = _mm256_blendv_epi8(pixels[0], pixels[1], crosses_first);
    const __m256i weights =
        in_both_halves(_mm256_srli_epi32(_mm256_abs_epi32(past_middle), EDGE_BITS - 8));
    const __m256i blend = join_bytes(mix(even_bytes(from), even_bytes(to), weights),
                                     mix(odd_bytes(from), odd_bytes(to), weights));
    const __m256i changes[2] = {
        _mm256_andnot_si256(left_alone, crosses_first),
        _mm256_andnot_si256(_mm256_or_si256(left_alone, crosses_first), _mm256_set1_epi32(-1))};
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        store(pair->pixels[i], _mm256_blendv_epi8(pixels[i], blend, changes[i]));
        store(pair->inv_depths[i],
              _mm256_or_si256(inv_depths[i], _mm256_srli_epi32(changes[i], 31)));
    }
}

#endif
#endif
