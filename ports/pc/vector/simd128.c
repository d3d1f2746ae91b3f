/* The kernels for WebAssembly with SIMD. */
#include "ports/pc/vector/vector.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#define RASTER_NO_DEFAULT_STEPS
#define RASTER_IMPLEMENTATION
#include "ports/pc/vector/simd128_depth.h"
#include "ports/pc/vector/simd128_images.h"
#include "ports/pc/vector/simd128_rows.h"
#include "ports/pc/vector/simd128_shapes.h"

RASTER_STEP v128_t doubles_of(int32_t first, int32_t second)
{
    return wasm_f64x2_convert_low_i32x4(
        wasm_i32x4_replace_lane(wasm_i32x4_splat(first), 1, second));
}

/* Two vertices at a time. Doubles hold all of these integers exactly, but for a product so large
 * that it is clamped. */
static length_t project(point2d_t positions[], pc_box_t *box, const pc_projection_t *projection,
                        const mesh_vertex_t vertices[], size_t count)
{
    v128_t matrix[3][4];
#pragma GCC unroll 3
    for (size_t row = 0; row < 3; row++) {
        /* Y is down on the canvas. */
        const double unit = row == 1 ? -ONE : ONE;
#pragma GCC unroll 4
        for (size_t column = 0; column < 4; column++)
            matrix[row][column] = wasm_f64x2_splat((double)projection->matrix[row][column] / unit);
    }
    const v128_t focal_length = wasm_f64x2_splat((double)projection->focal_length * SCALE_ONE);
    const v128_t centre[2] = {wasm_f64x2_splat(projection->centre.x),
                              wasm_f64x2_splat(projection->centre.y)};
    const v128_t near_plane = held(wasm_f64x2_splat(NEAR_PLANE));
    const v128_t scale_unit = held(wasm_f64x2_splat(1.0 / SCALE_ONE));
    const v128_t limits[2] = {held(wasm_f64x2_splat(-MAX_POSITION)),
                              held(wasm_f64x2_splat(MAX_POSITION))};
    v128_t nearest = wasm_f64x2_splat(INT32_MAX);
    v128_t low = wasm_v128_load64_splat(&box->low);
    v128_t high = wasm_v128_load64_splat(&box->high);
    for (size_t i = 0; i + 2 <= count; i += 2) {
        const mesh_vertex_t *two = &vertices[i];
        const v128_t x = doubles_of(two[0].x, two[1].x);
        const v128_t y = doubles_of(two[0].y, two[1].y);
        const v128_t z = doubles_of(two[0].z, two[1].z);
        v128_t at[3];
#pragma GCC unroll 3
        for (size_t row = 0; row < 3; row++)
            at[row] = whole(
                wasm_f64x2_add(wasm_f64x2_add(wasm_f64x2_mul(matrix[row][0], x),
                                              wasm_f64x2_mul(matrix[row][1], y)),
                               wasm_f64x2_add(wasm_f64x2_mul(matrix[row][2], z), matrix[row][3])));
        const v128_t scale = wasm_f64x2_mul(
            whole(wasm_f64x2_div(focal_length, wasm_f64x2_pmax(at[2], near_plane))), scale_unit);
#pragma GCC unroll 2
        for (size_t axis = 0; axis < 2; axis++) {
            const v128_t position =
                wasm_f64x2_add(whole(wasm_f64x2_mul(at[axis], scale)), centre[axis]);
            at[axis] = wasm_f64x2_pmin(wasm_f64x2_pmax(position, limits[0]), limits[1]);
        }
        const v128_t by_axis = low_words(at[0], at[1]);
        const v128_t places = wasm_i32x4_shuffle(by_axis, by_axis, 0, 2, 1, 3);
        wasm_v128_store(&positions[i], places);
        low = wasm_i32x4_min(low, places);
        high = wasm_i32x4_max(high, places);
        nearest = wasm_f64x2_pmin(nearest, at[2]);
    }
    wasm_v128_store64_lane(&box->low, wasm_i32x4_min(low, swap_halves(low)), 0);
    wasm_v128_store64_lane(&box->high, wasm_i32x4_max(high, swap_halves(high)), 0);
    const size_t done = count - count % 2;
    const v128_t depths = low_words(nearest, nearest);
    return min32(min32(wasm_i32x4_extract_lane(depths, 0), wasm_i32x4_extract_lane(depths, 1)),
                 scalar_project(positions + done, box, projection, vertices + done, count - done));
}

const pc_kernels_t simd128_kernels = RASTER_KERNELS(project);
#endif
