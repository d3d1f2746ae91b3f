/* The steps of shape_kernels.h, for avx2.c. */
#ifndef PORTS_PC_VECTOR_AVX2_SHAPES_H
#define PORTS_PC_VECTOR_AVX2_SHAPES_H

#include "ports/pc/vector/avx2_pixels.h"

#ifdef RASTER_IMPLEMENTATION
RASTER_STEP __m128i load_corner(const pc_shape_t *shape, int32_t index)
{
    return _mm_loadl_epi64((const void *)shape_corner(shape, index));
}

RASTER_STEP pc_patch_t shape_patch(const pc_shape_t *shape, const pc_patch_t *limits)
{
    __m128i low = _mm_set1_epi32(INT32_MAX);
    __m128i high = _mm_setzero_si128();
    for (int32_t i = 0; i < shape->count; i += GROUP_EDGES) {
        const __m128i early = _mm_unpacklo_epi64(load_corner(shape, i), load_corner(shape, i + 1));
        const __m128i late =
            _mm_unpacklo_epi64(load_corner(shape, i + 2), load_corner(shape, i + 3));
        low = _mm_min_epi32(low, _mm_min_epi32(early, late));
        high = _mm_max_epi32(high, _mm_max_epi32(early, late));
    }
    low = _mm_max_epi32(_mm_min_epi32(low, _mm_unpackhi_epi64(low, low)), _mm_setzero_si128());
    high = _mm_max_epi32(high, _mm_unpackhi_epi64(high, high));
    const __m128i box = _mm_shuffle_epi32(_mm_unpacklo_epi32(low, high), _MM_SHUFFLE(1, 0, 3, 2));
    const __m128i rounded = _mm_add_epi32(
        box, _mm_setr_epi32(ROW_SUBPIXELS / 2 - 1, ROW_SUBPIXELS / 2 - 1, 0, SUBPIXELS - 1));
    pc_patch_t patch;
    _mm_storeu_si128(
        (void *)&patch,
        _mm_min_epi32(_mm_srlv_epi32(rounded, _mm_setr_epi32(ROW_BITS, ROW_BITS, 8, 8)),
                      _mm_loadu_si128((const void *)limits)));
    return patch;
}

RASTER_STEP __m128i sample_rows(__m128i y, int32_t limit)
{
    const __m128i rounded =
        _mm_add_epi32(_mm_max_epi32(y, _mm_setzero_si128()), _mm_set1_epi32(ROW_SUBPIXELS / 2 - 1));
    return _mm_min_epi32(_mm_srli_epi32(rounded, ROW_BITS), _mm_set1_epi32(limit));
}

/* Doubles hold all of these integers exactly. */
RASTER_STEP void trace_edges(pc_edge_group_t groups[], const pc_shape_t *shape, int32_t end_row)
{
    for (int32_t i = 0; i < shape->count; i += GROUP_EDGES, groups++) {
        const __m128i early = _mm_unpacklo_epi32(load_corner(shape, i), load_corner(shape, i + 1));
        const __m128i late =
            _mm_unpacklo_epi32(load_corner(shape, i + 2), load_corner(shape, i + 3));
        const __m128i next = load_corner(shape, i + 4);
        const __m128i x = _mm_unpacklo_epi64(early, late);
        const __m128i y = _mm_unpackhi_epi64(early, late);
        const __m128i next_x = _mm_alignr_epi8(next, x, 4);
        const __m128i next_y = _mm_alignr_epi8(_mm_srli_epi64(next, 32), y, 4);
        const __m128i rises = _mm_cmpgt_epi32(y, next_y);
        const __m128i top_x = _mm_blendv_epi8(x, next_x, rises);
        const __m128i top_y = _mm_min_epi32(y, next_y);
        const __m128i bottom_y = _mm_max_epi32(y, next_y);
        const __m128i first = sample_rows(top_y, end_row);
        const __m128i run = _mm_sub_epi32(_mm_blendv_epi8(next_x, x, rises), top_x);
        const __m128i fall = _mm_max_epi32(_mm_sub_epi32(bottom_y, top_y), _mm_set1_epi32(1));
        const __m256d exact_step = whole(_mm256_div_pd(
            _mm256_mul_pd(_mm256_cvtepi32_pd(run), _mm256_set1_pd(ROW_SUBPIXELS << TRACE_BITS)),
            _mm256_cvtepi32_pd(fall)));
        const __m128i lead = _mm_sub_epi32(
            _mm_add_epi32(_mm_slli_epi32(first, ROW_BITS), _mm_set1_epi32(ROW_SUBPIXELS / 2)),
            top_y);
        const __m128i start =
            _mm_add_epi32(_mm_slli_epi32(top_x, TRACE_BITS),
                          _mm256_cvttpd_epi32(_mm256_mul_pd(
                              exact_step, _mm256_mul_pd(_mm256_cvtepi32_pd(lead),
                                                        _mm256_set1_pd(1.0 / ROW_SUBPIXELS)))));
        /* A step too big to convert is that of an edge which crosses one row at most. */
        const __m128i step = _mm256_cvttpd_epi32(exact_step);
        _mm_storeu_si128((void *)groups->origins,
                         _mm_sub_epi32(start, _mm_mullo_epi32(step, first)));
        _mm_storeu_si128((void *)groups->steps, step);
        _mm_storeu_si128((void *)groups->firsts, first);
        _mm_storeu_si128((void *)groups->ends, sample_rows(bottom_y, end_row));
    }
}

RASTER_STEP uint64_t edges_in_band(const pc_fill_t *fill, int32_t first_row)
{
    uint64_t mask = 0;
    const pc_edge_group_t *group = fill->groups;
    for (int32_t i = 0; i < fill->group_count * GROUP_EDGES; i += GROUP_EDGES, group++) {
        const __m128i first =
            _mm_max_epi32(_mm_loadu_si128((const void *)group->firsts), _mm_set1_epi32(first_row));
        const __m128i end = _mm_min_epi32(_mm_loadu_si128((const void *)group->ends),
                                          _mm_set1_epi32(first_row + BAND_SAMPLE_ROWS));
        mask |= (uint64_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(end, first))) << i;
    }
    return mask;
}

/* Crossings are in the order that packs into rows: 0-7, 16-23, 8-15, 24-31. */
RASTER_STEP raster_crossings_t cross_band(const pc_fill_t *fill, int32_t first_row)
{
    const __m256i wide_rows = _mm256_add_epi32(_mm256_set1_epi32(first_row),
                                               _mm256_setr_epi32(0, 1, 2, 3, 16, 17, 18, 19));
    const __m256i stagger = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)staggers));
    const __m256i early =
        _mm256_packs_epi32(wide_rows, _mm256_add_epi32(wide_rows, _mm256_set1_epi32(4)));
    const __m256i rows[2] = {early, _mm256_add_epi16(early, _mm256_set1_epi16(8))};
    const __m256i ones = _mm256_set1_epi32(-1);
    __m256i lefts[2] = {ones, ones};
    __m256i rights[2] = {_mm256_setzero_si256(), _mm256_setzero_si256()};
    for (uint64_t rest = edges_in_band(fill, first_row); rest != 0; rest &= rest - 1) {
        const pc_edge_group_t *edges = &fill->groups[(size_t)__builtin_ctzll(rest) / GROUP_EDGES];
        const size_t edge = (size_t)__builtin_ctzll(rest) % GROUP_EDGES;
        const __m256i step = _mm256_set1_epi32((int32_t)edges->steps[edge]);
        const __m256i stride = _mm256_slli_epi32(step, 2);
        const __m256i first = _mm256_set1_epi16((int16_t)edges->firsts[edge]);
        const __m256i end = _mm256_set1_epi16((int16_t)edges->ends[edge]);
        __m256i x = _mm256_add_epi32(
            _mm256_add_epi32(_mm256_set1_epi32((int32_t)edges->origins[edge]), stagger),
            _mm256_mullo_epi32(step, wide_rows));
#pragma GCC unroll 2
        for (size_t half = 0; half < 2; half++) {
            const __m256i later = _mm256_add_epi32(x, stride);
            const __m256i columns =
                _mm256_packus_epi32(_mm256_srai_epi32(x, TRACE_COLUMN_BITS),
                                    _mm256_srai_epi32(later, TRACE_COLUMN_BITS));
            const __m256i crosses = _mm256_andnot_si256(_mm256_cmpgt_epi16(first, rows[half]),
                                                        _mm256_cmpgt_epi16(end, rows[half]));
            lefts[half] = _mm256_min_epu16(
                lefts[half], _mm256_or_si256(columns, _mm256_xor_si256(crosses, ones)));
            rights[half] = _mm256_max_epu16(rights[half], _mm256_and_si256(columns, crosses));
            x = _mm256_add_epi32(later, stride);
        }
    }
    raster_crossings_t crossings;
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        store(&crossings.sides[0][16 * half], lefts[half]);
        store(&crossings.sides[1][16 * half], rights[half]);
    }
    return crossings;
}

RASTER_STEP int32_t least_of(__m256i values)
{
    return (uint16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(
        _mm_min_epu16(_mm256_castsi256_si128(values), _mm256_extracti128_si256(values, 1))));
}

RASTER_STEP int32_t least_crossing(const uint16_t side[BAND_SAMPLE_ROWS])
{
    return least_of(_mm256_min_epu16(load(side), load(side + 16)));
}

RASTER_STEP int32_t greatest_crossing(const uint16_t side[BAND_SAMPLE_ROWS])
{
    return UINT16_MAX - least_of(_mm256_xor_si256(_mm256_max_epu16(load(side), load(side + 16)),
                                                  _mm256_set1_epi32(-1)));
}

RASTER_STEP canvas_cell_t shade_band(const pc_gradient_t *gradient, int32_t first_y)
{
    const __m256i down =
        up_to(counting(first_y * SUBPIXELS - gradient->top_y, SUBPIXELS), gradient->fall);
    const __m256i weights = in_both_halves(_mm256_srli_epi32(
        _mm256_mullo_epi32(down, _mm256_set1_epi32(gradient->slope)), GRADIENT_BITS));
    const __m256i top = _mm256_set1_epi32((int32_t)gradient->top);
    const __m256i bottom = _mm256_set1_epi32((int32_t)gradient->bottom);
    canvas_cell_t cell;
    store(&cell, _mm256_or_si256(join_bytes(mix(even_bytes(top), even_bytes(bottom), weights),
                                            mix(odd_bytes(top), odd_bytes(bottom), weights)),
                                 _mm256_slli_epi32(_mm256_set1_epi32(WHOLE_PIXEL), SHARE_SHIFT)));
    return cell;
}

/* A byte for each row: how many samples of a run come before one side's crossing. */
RASTER_STEP __m256i crossings_from(const band_fill_t *part, size_t side, int32_t first_column)
{
    const __m256i first = _mm256_set1_epi16((int16_t)(first_column * SAMPLE_COLUMNS));
    const __m256i most = _mm256_set1_epi16(UINT8_MAX);
    const uint16_t *crossings = part->crossings.sides[side];
    return _mm256_packus_epi16(
        _mm256_min_epu16(_mm256_subs_epu16(load(crossings), first), most),
        _mm256_min_epu16(_mm256_subs_epu16(load(crossings + 16), first), most));
}

/* `counts` has a byte for each row of samples. */
RASTER_STEP __m256i add_samples(canvas_cell_t *cell, __m256i counts, __m256i shades, bool is_imaged)
{
    const __m256i swapped = _mm256_setr_epi64x(0x0504070601000302, 0x0D0C0F0E09080B0A,
                                               0x0504070601000302, 0x0D0C0F0E09080B0A);
    const __m256i halves = _mm256_maddubs_epi16(counts, _mm256_set1_epi8(256 / SAMPLES));
    const __m256i old = load(cell);
    const __m256i left = shares_left(old);
    const __m256i sums = _mm256_add_epi16(halves, _mm256_shuffle_epi8(halves, swapped));
    const __m256i weights = is_imaged ? _mm256_min_epi16(sums, _mm256_add_epi16(left, left)) : sums;
    const __m256i pixels = _mm256_adds_epu8(old, share_of(shades, weights));
    store(cell, pixels);
    return pixels;
}

/* A whole pixel has its top bit set. Each row keeps those of a run, the latest at the top. */
RASTER_STEP __m256i note_whole(__m256i noted, __m256i pixels)
{
    return _mm256_or_si256(_mm256_srli_epi32(noted, 1),
                           _mm256_and_si256(pixels, _mm256_set1_epi32(INT32_MIN)));
}

RASTER_STEP uint32_t full_columns(__m256i noted, int32_t count)
{
    const __m128i four =
        _mm_and_si128(_mm256_castsi256_si128(noted), _mm256_extracti128_si256(noted, 1));
    const uint64_t two =
        (uint64_t)_mm_cvtsi128_si64(_mm_and_si128(four, _mm_unpackhi_epi64(four, four)));
    return (uint32_t)(two & two >> 32) >> (32 - count);
}

RASTER_STEP __m256i samples_before(__m256i crossings)
{
    const __m256i masks = _mm256_setr_epi64x(0x7F3F1F0F07030100, 0xFF, 0x7F3F1F0F07030100, 0xFF);
    return _mm256_shuffle_epi8(masks, _mm256_min_epu8(crossings, _mm256_set1_epi8(SAMPLE_COLUMNS)));
}

RASTER_STEP __m256i count_bits(__m256i bytes)
{
    const __m256i nibble = _mm256_set1_epi8(0x0F);
    const __m256i counts = _mm256_setr_epi64x(0x0302020102010100, 0x0403030203020201,
                                              0x0302020102010100, 0x0403030203020201);
    return _mm256_add_epi8(
        _mm256_shuffle_epi8(counts, _mm256_and_si256(bytes, nibble)),
        _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi16(bytes, 4), nibble)));
}

RASTER_STEP uint32_t paint_run(canvas_t *canvas, const band_fill_t *part, int32_t first,
                               int32_t count, uint32_t samples, bool is_imaged)
{
    const __m256i column = _mm256_set1_epi8(SAMPLE_COLUMNS);
    const __m256i shades = load(&part->shades);
    const __m256i wanted = _mm256_set1_epi32((int32_t)samples);
    __m256i left = crossings_from(part, 0, first);
    __m256i right = crossings_from(part, 1, first);
    __m256i whole = _mm256_setzero_si256();
    for (size_t x = (size_t)first; x < (size_t)first + (size_t)count; x++) {
        const __m256i before = load(&canvas->taken[x]);
        const __m256i fresh = _mm256_andnot_si256(_mm256_or_si256(before, samples_before(left)),
                                                  _mm256_and_si256(samples_before(right), wanted));
        store(&canvas->taken[x], _mm256_or_si256(before, fresh));
        whole = note_whole(whole,
                           add_samples(&canvas->colours[x], count_bits(fresh), shades, is_imaged));
        left = _mm256_subs_epu8(left, column);
        right = _mm256_subs_epu8(right, column);
    }
    return full_columns(whole, count);
}

#endif
#endif
