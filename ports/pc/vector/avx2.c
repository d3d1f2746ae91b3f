/* The toolkit for x86-64. Only this file is compiled for AVX2, so the program runs without it. */
#include "ports/pc/vector/vector.h"

#ifdef __x86_64__
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,fma"))), apply_to = function)
#else
#pragma GCC target("avx2,bmi,bmi2,fma")
#endif

#include "ports/pc/model/raster.h"

RASTER_STEP __m256i load(const void *from)
{
    return _mm256_loadu_si256(from);
}

RASTER_STEP void trace_columns(uint16_t columns[], int32_t count, int32_t x, int32_t step,
                               const int32_t stagger[8])
{
    const __m256i steps = _mm256_set1_epi32(step);
    __m256i at = _mm256_add_epi32(
        _mm256_add_epi32(_mm256_set1_epi32(x), _mm256_slli_epi32(load(stagger), TRACE_BITS)),
        _mm256_mullo_epi32(steps, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)));
    for (int32_t i = 0; i < count; i += 8, at = _mm256_add_epi32(at, _mm256_slli_epi32(steps, 3))) {
        const __m256i wide = _mm256_srai_epi32(at, TRACE_COLUMN_BITS);
        _mm_storeu_si128((void *)&columns[i], _mm_packus_epi32(_mm256_castsi256_si128(wide),
                                                               _mm256_extracti128_si256(wide, 1)));
    }
}

RASTER_STEP __m256i in_each_pixel(const uint16_t crossings[SAMPLE_ROWS])
{
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)crossings));
}

RASTER_STEP uint32_t least(__m128i columns)
{
    return (uint16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(columns));
}

RASTER_STEP reach_t measure_row(const uint16_t a[SAMPLE_ROWS], const uint16_t b[SAMPLE_ROWS])
{
    const __m128i ones = _mm_set1_epi16(-1);
    const __m128i sides[2] = {_mm256_castsi256_si128(in_each_pixel(a)),
                              _mm256_castsi256_si128(in_each_pixel(b))};
    const __m128i lefts = _mm_min_epu16(sides[0], sides[1]);
    const __m128i rights = _mm_max_epu16(sides[0], sides[1]);
    return (reach_t){least(lefts), least(_mm_xor_si128(lefts, ones)) ^ UINT16_MAX, least(rights),
                     least(_mm_xor_si128(rights, ones)) ^ UINT16_MAX};
}

/* For each of a chunk's pixels, the samples that are left of the crossings. */
RASTER_STEP __m256i samples_before(const uint16_t crossings[SAMPLE_ROWS], __m256i column)
{
    const __m256i pixels = _mm256_setr_epi32(0, 0x08080808, 0x10101010, 0x18181818, 0x20202020,
                                             0x28282828, 0x30303030, 0x38383838);
    const __m256i masks = _mm256_setr_epi64x(0x7F3F1F0F07030100, 0xFF, 0x7F3F1F0F07030100, 0xFF);
    const __m256i wide = _mm256_min_epu16(_mm256_subs_epu16(in_each_pixel(crossings), column),
                                          _mm256_set1_epi16(CHUNK_COLUMNS));
    const __m256i counts = _mm256_subs_epu8(_mm256_packus_epi16(wide, wide), pixels);
    return _mm256_shuffle_epi8(masks, _mm256_min_epu8(counts, _mm256_set1_epi8(SAMPLE_COLUMNS)));
}

RASTER_STEP bool blend_chunk(colour_t pixels[], uint32_t taken[], const colour_t old_pixels[],
                             const uint32_t old_taken[], const uint16_t a[SAMPLE_ROWS],
                             const uint16_t b[SAMPLE_ROWS], uint32_t column, uint32_t samples,
                             colour_t colour)
{
    const __m256i nibble = _mm256_set1_epi8(0x0F);
    const __m256i bit_counts = _mm256_setr_epi64x(0x0302020102010100, 0x0403030203020201,
                                                  0x0302020102010100, 0x0403030203020201);
    const __m256i start = _mm256_set1_epi16((int16_t)column);
    const __m256i before = load(old_taken);
    const __m256i fresh = _mm256_andnot_si256(
        before,
        _mm256_and_si256(_mm256_xor_si256(samples_before(a, start), samples_before(b, start)),
                         _mm256_set1_epi32((int32_t)samples)));
    const __m256i in_bytes = _mm256_add_epi8(
        _mm256_shuffle_epi8(bit_counts, _mm256_and_si256(fresh, nibble)),
        _mm256_shuffle_epi8(bit_counts, _mm256_and_si256(_mm256_srli_epi16(fresh, 4), nibble)));
    /* Eight times the count, in both halves of each pixel. */
    const __m256i in_halves = _mm256_maddubs_epi16(in_bytes, _mm256_set1_epi8(8));
    const __m256i weights = _mm256_add_epi16(
        in_halves, _mm256_shufflehi_epi16(_mm256_shufflelo_epi16(in_halves, 0xB1), 0xB1));
    const __m256i outer =
        _mm256_mulhrs_epi16(weights, _mm256_set1_epi32((int32_t)((colour & 0xFF00FF) << 7)));
    const __m256i inner =
        _mm256_mulhrs_epi16(weights, _mm256_set1_epi32((int32_t)((colour & 0x00FF00) >> 1)));
    const __m256i after = _mm256_or_si256(before, fresh);
    _mm256_storeu_si256(
        (void *)pixels,
        _mm256_adds_epu8(load(old_pixels), _mm256_or_si256(outer, _mm256_slli_epi16(inner, 8))));
    _mm256_storeu_si256((void *)taken, after);
    return _mm256_testc_si256(after, _mm256_set1_epi32(-1));
}

RASTER_STEP void fill_chunk(uint32_t words[], uint32_t value)
{
    _mm256_storeu_si256((void *)words, _mm256_set1_epi32((int32_t)value));
}

RASTER_STEP __m256d whole(__m256d value)
{
    return _mm256_round_pd(value, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
}

RASTER_STEP __m128i place(__m256d length, __m256d scale, int32_t centre)
{
    const __m256d position =
        _mm256_add_pd(whole(_mm256_mul_pd(length, scale)), _mm256_set1_pd(centre));
    return _mm256_cvttpd_epi32(_mm256_max_pd(_mm256_min_pd(position, _mm256_set1_pd(MAX_POSITION)),
                                             _mm256_set1_pd(-MAX_POSITION)));
}

/* Doubles hold all of these integers exactly, but for a product so large that it is cut off anyway.
 */
static length_t project(position_t positions[], box_t *box, const projection_t *projection,
                        const mesh_vertex_t vertices[], size_t count)
{
    __m256d matrix[3][4];
    for (size_t row = 0; row < 3; row++) {
        /* Y is down on the canvas. */
        const double unit = row == 1 ? -ONE : ONE;
        for (size_t column = 0; column < 4; column++)
            matrix[row][column] = _mm256_set1_pd((double)projection->matrix[row][column] / unit);
    }
    const __m256d focal_length = _mm256_set1_pd((double)projection->focal_length * SCALE_ONE);
    __m256d nearest = _mm256_set1_pd(INT32_MAX);
    __m128i low = _mm_setr_epi32(box->low.x, box->low.y, box->low.x, box->low.y);
    __m128i high = _mm_setr_epi32(box->high.x, box->high.y, box->high.x, box->high.y);
    size_t done = 0;
    for (; done + 4 <= count; done += 4) {
        const mesh_vertex_t *four = &vertices[done];
        const __m256d x =
            _mm256_cvtepi32_pd(_mm_setr_epi32(four[0].x, four[1].x, four[2].x, four[3].x));
        const __m256d y =
            _mm256_cvtepi32_pd(_mm_setr_epi32(four[0].y, four[1].y, four[2].y, four[3].y));
        const __m256d z =
            _mm256_cvtepi32_pd(_mm_setr_epi32(four[0].z, four[1].z, four[2].z, four[3].z));
        __m256d at[3];
#pragma GCC unroll 3
        for (size_t row = 0; row < 3; row++)
            at[row] = whole(_mm256_fmadd_pd(
                matrix[row][0], x,
                _mm256_fmadd_pd(matrix[row][1], y,
                                _mm256_fmadd_pd(matrix[row][2], z, matrix[row][3]))));
        const __m256d scale = _mm256_mul_pd(
            whole(_mm256_div_pd(focal_length, _mm256_max_pd(at[2], _mm256_set1_pd(NEAR_PLANE)))),
            _mm256_set1_pd(1.0 / SCALE_ONE));
        const __m128i across = place(at[0], scale, projection->centre.x);
        const __m128i down = place(at[1], scale, projection->centre.y);
        const __m128i pairs[2] = {_mm_unpacklo_epi32(across, down),
                                  _mm_unpackhi_epi32(across, down)};
        _mm_storeu_si128((void *)&positions[done], pairs[0]);
        _mm_storeu_si128((void *)&positions[done + 2], pairs[1]);
        low = _mm_min_epi32(low, _mm_min_epi32(pairs[0], pairs[1]));
        high = _mm_max_epi32(high, _mm_max_epi32(pairs[0], pairs[1]));
        nearest = _mm256_min_pd(nearest, at[2]);
    }
    _mm_storel_epi64((void *)&box->low, _mm_min_epi32(low, _mm_unpackhi_epi64(low, low)));
    _mm_storel_epi64((void *)&box->high, _mm_max_epi32(high, _mm_unpackhi_epi64(high, high)));
    length_t depths[4];
    _mm_storeu_si128((void *)depths, _mm256_cvttpd_epi32(nearest));
    return min32(min32(min32(depths[0], depths[1]), min32(depths[2], depths[3])),
                 plain_project(positions + done, box, projection, vertices + done, count - done));
}

#ifdef __clang__
#pragma clang attribute pop
#endif

const toolkit_t avx2_toolkit = {project, raster_has_room, raster_fill_polygon, raster_fill_row};
#endif
