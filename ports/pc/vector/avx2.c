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
#include "ports/pc/vector/avx2_depth.h"
#include "ports/pc/vector/avx2_images.h"
#include "ports/pc/vector/avx2_rows.h"
#include "ports/pc/vector/avx2_shapes.h"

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
