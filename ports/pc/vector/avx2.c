/* The kernels for x86-64. Only this file is compiled for AVX2, so the program runs without it. */
#include "ports/pc/vector/vector.h"

#ifdef __x86_64__
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,fma"))), apply_to = function)
#else
#pragma GCC target("avx2,bmi,bmi2,fma")
#endif

#define RASTER_NO_DEFAULT_STEPS
#define RASTER_IMPLEMENTATION
#include "ports/pc/model/raster.h"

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

RASTER_STEP __m128i load_corner(const pc_shape_t *shape, int32_t index)
{
    return _mm_loadl_epi64((const void *)shape_corner(shape, index));
}

RASTER_STEP pc_box_t shape_box(const pc_shape_t *shape)
{
    __m128i low = load_corner(shape, 0);
    __m128i high = low;
    for (int32_t first = 1; first < shape->count; first += 4) {
#pragma GCC unroll 4
        for (int32_t i = first; i < first + 4; i++) {
            low = _mm_min_epi32(low, load_corner(shape, i));
            high = _mm_max_epi32(high, load_corner(shape, i));
        }
    }
    return (pc_box_t){{_mm_cvtsi128_si32(low), _mm_extract_epi32(low, 1)},
                      {_mm_cvtsi128_si32(high), _mm_extract_epi32(high, 1)}};
}

RASTER_STEP __m128i sample_rows(__m128i y, int32_t limit)
{
    const __m128i rounded =
        _mm_add_epi32(_mm_max_epi32(y, _mm_setzero_si128()), _mm_set1_epi32(ROW_SUBPIXELS / 2 - 1));
    return _mm_min_epi32(_mm_srli_epi32(rounded, ROW_BITS), _mm_set1_epi32(limit));
}

/* Doubles hold all of these integers exactly. */
RASTER_STEP void trace_edges(pc_edges_t *edges, const pc_shape_t *shape)
{
    for (int32_t i = 0; i < shape->count; i += 4) {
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
        const __m128i first = sample_rows(top_y, edges->patch.end_row);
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
        _mm_storeu_si128((void *)&edges->origins[i],
                         _mm_sub_epi32(start, _mm_mullo_epi32(step, first)));
        _mm_storeu_si128((void *)&edges->steps[i], step);
        _mm_storeu_si128((void *)&edges->firsts[i], first);
        _mm_storeu_si128((void *)&edges->ends[i], sample_rows(bottom_y, edges->patch.end_row));
    }
}

RASTER_STEP uint64_t edges_in_band(const pc_edges_t *edges, int32_t first_row)
{
    uint64_t mask = 0;
    for (int32_t i = 0; i < edges->count; i += 4) {
        const __m128i first = _mm_max_epi32(_mm_loadu_si128((const void *)&edges->firsts[i]),
                                            _mm_set1_epi32(first_row));
        const __m128i end = _mm_min_epi32(_mm_loadu_si128((const void *)&edges->ends[i]),
                                          _mm_set1_epi32(first_row + BAND_SAMPLE_ROWS));
        mask |= (uint64_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(end, first))) << i;
    }
    return mask;
}

/* Crossings are in the order that packs into rows: 0-7, 16-23, 8-15, 24-31. */
RASTER_STEP raster_crossings_t cross_band(const pc_edges_t *edges, int32_t first_row)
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
    for (uint64_t rest = edges_in_band(edges, first_row); rest != 0; rest &= rest - 1) {
        const int32_t edge = __builtin_ctzll(rest);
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
            lefts[half] = _mm256_min_epu16(lefts[half], _mm256_blendv_epi8(ones, columns, crosses));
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

RASTER_STEP canvas_cell_t shade_band(const raster_gradient_t *gradient, int32_t first_y)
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

RASTER_STEP raster_stencil_t cut_stencil(const raster_crossings_t *crossings, int32_t first_column)
{
    const __m256i first = _mm256_set1_epi16((int16_t)first_column);
    const __m256i fraction = _mm256_set1_epi16(SAMPLE_COLUMNS - 1);
    raster_stencil_t stencil;
#pragma GCC unroll 2
    for (size_t side = 0; side < 2; side++) {
        const __m256i early = load(crossings->sides[side]);
        const __m256i late = load(crossings->sides[side] + 16);
        store(stencil.columns[side],
              _mm256_packs_epi16(_mm256_sub_epi16(_mm256_srli_epi16(early, 3), first),
                                 _mm256_sub_epi16(_mm256_srli_epi16(late, 3), first)));
        store(stencil.parts[side],
              _mm256_shuffle_epi8(_mm256_set1_epi64x(0x7F3F1F0F07030100),
                                  _mm256_packs_epi16(_mm256_and_si256(early, fraction),
                                                     _mm256_and_si256(late, fraction))));
    }
    return stencil;
}

RASTER_STEP __m256i samples_before(const raster_stencil_t *stencil, size_t side, __m256i column)
{
    const __m256i columns = load(stencil->columns[side]);
    return _mm256_or_si256(
        _mm256_cmpgt_epi8(columns, column),
        _mm256_and_si256(_mm256_cmpeq_epi8(columns, column), load(stencil->parts[side])));
}

RASTER_STEP bool blend_cell(const cell_access_t *cell, const raster_stencil_t *stencil,
                            int32_t column, const canvas_cell_t *shades, uint32_t samples)
{
    const __m256i nibble = _mm256_set1_epi8(0x0F);
    const __m256i bit_counts = _mm256_setr_epi64x(0x0302020102010100, 0x0403030203020201,
                                                  0x0302020102010100, 0x0403030203020201);
    const __m256i here = _mm256_set1_epi8((int8_t)column);
    const __m256i before = load(cell->old_taken);
    const __m256i fresh = _mm256_andnot_si256(
        _mm256_or_si256(before, samples_before(stencil, 0, here)),
        _mm256_and_si256(samples_before(stencil, 1, here), _mm256_set1_epi32((int32_t)samples)));
    const __m256i in_bytes = _mm256_add_epi8(
        _mm256_shuffle_epi8(bit_counts, _mm256_and_si256(fresh, nibble)),
        _mm256_shuffle_epi8(bit_counts, _mm256_and_si256(_mm256_srli_epi16(fresh, 4), nibble)));
    const __m256i halves = _mm256_maddubs_epi16(in_bytes, _mm256_set1_epi8(256 / SAMPLES));
    const __m256i swapped = _mm256_setr_epi64x(0x0504070601000302, 0x0D0C0F0E09080B0A,
                                               0x0504070601000302, 0x0D0C0F0E09080B0A);
    const __m256i weights = _mm256_add_epi16(halves, _mm256_shuffle_epi8(halves, swapped));
    const __m256i after = _mm256_or_si256(before, fresh);
    store(cell->colours,
          _mm256_adds_epu8(load(cell->old_colours), share_of(load(shades), weights)));
    store(cell->taken, after);
    return _mm256_testc_si256(after, _mm256_set1_epi32(-1));
}

RASTER_STEP void copy_cell(canvas_cell_t *to, const canvas_cell_t *from)
{
    store(to, load(from));
}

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

RASTER_STEP void composite_chunk(colour_t pixels[], __m256i over)
{
    const __m256i rest =
        _mm256_sub_epi32(_mm256_set1_epi32(WHOLE_PIXEL), _mm256_srli_epi32(over, SHARE_SHIFT));
    store(pixels, _mm256_and_si256(_mm256_adds_epu8(over, share_of(load(pixels), weights_of(rest))),
                                   _mm256_set1_epi32(COLOUR_WHITE)));
}

RASTER_STEP void composite_cells(colour_t pixels[], size_t width,
                                 const canvas_cell_t *const cells[CHUNK_PIXELS])
{
#pragma GCC unroll 2
    for (size_t y = 0; y < BAND_ROWS; y += 4, pixels += 4 * width) {
        __m256i pairs[4];
#pragma GCC unroll 4
        for (size_t x = 0; x < 4; x++)
            pairs[x] = _mm256_loadu2_m128i((const void *)&cells[x + 4]->rows[y],
                                           (const void *)&cells[x]->rows[y]);
        const __m256i upper[2] = {_mm256_unpacklo_epi32(pairs[0], pairs[1]),
                                  _mm256_unpacklo_epi32(pairs[2], pairs[3])};
        const __m256i lower[2] = {_mm256_unpackhi_epi32(pairs[0], pairs[1]),
                                  _mm256_unpackhi_epi32(pairs[2], pairs[3])};
        composite_chunk(pixels, _mm256_unpacklo_epi64(upper[0], upper[1]));
        composite_chunk(pixels + width, _mm256_unpackhi_epi64(upper[0], upper[1]));
        composite_chunk(pixels + 2 * width, _mm256_unpacklo_epi64(lower[0], lower[1]));
        composite_chunk(pixels + 3 * width, _mm256_unpackhi_epi64(lower[0], lower[1]));
    }
}

RASTER_STEP __m128i place(__m256d length, __m256d scale, int32_t centre)
{
    const __m256d position =
        _mm256_add_pd(whole(_mm256_mul_pd(length, scale)), _mm256_set1_pd(centre));
    return _mm256_cvttpd_epi32(_mm256_max_pd(_mm256_min_pd(position, _mm256_set1_pd(MAX_POSITION)),
                                             _mm256_set1_pd(-MAX_POSITION)));
}

/* Doubles hold all of these integers exactly, but for a product so large that it is clamped. */
static length_t project(point2d_t positions[], pc_box_t *box, const pc_projection_t *projection,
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
                 scalar_project(positions + done, box, projection, vertices + done, count - done));
}

#ifdef __clang__
#pragma clang attribute pop
#endif

const pc_kernels_t avx2_kernels = RASTER_KERNELS(project);
#endif
