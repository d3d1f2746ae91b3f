/* The steps of row_kernels.h, for simd128.c. */
#ifndef PORTS_PC_VECTOR_SIMD128_ROWS_H
#define PORTS_PC_VECTOR_SIMD128_ROWS_H

#include "ports/pc/vector/simd128_pixels.h"

#ifdef RASTER_IMPLEMENTATION
RASTER_STEP void fill_chunk(colour_t pixels[], colour_t colour)
{
    wasm_v128_store(pixels, wasm_u32x4_splat(colour));
    wasm_v128_store(pixels + LANES, wasm_u32x4_splat(colour));
}

RASTER_STEP void ramp_chunk(colour_t pixels[], colour_t from, colour_t to, int32_t share,
                            int32_t slope)
{
    const v128_t all_128 = hold_128();
    const channels_t before = channels_of(wasm_u32x4_splat(from));
    const channels_t after = channels_of(wasm_u32x4_splat(to));
    const v128_t early = counting((uint32_t)share, (uint32_t)slope);
    const v128_t late = wasm_i32x4_add(early, wasm_i32x4_splat(LANES * slope));
    const v128_t eight = doubled(wasm_u16x8_min(
        wasm_u16x8_narrow_i32x4(wasm_i32x4_shr(early, RAMP_BITS), wasm_i32x4_shr(late, RAMP_BITS)),
        all_128));
    const v128_t weights[2] = {wasm_i16x8_shuffle(eight, eight, 0, 0, 1, 1, 2, 2, 3, 3),
                               wasm_i16x8_shuffle(eight, eight, 4, 4, 5, 5, 6, 6, 7, 7)};
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++, pixels += LANES) {
        const v128_t rest =
            wasm_u8x16_sub_sat(wasm_v128_load(pixels), share_of(before, weights[half], all_128));
        wasm_v128_store(pixels, wasm_u8x16_add_sat(rest, share_of(after, weights[half], all_128)));
    }
}

RASTER_STEP void composite_cells(colour_t pixels[], size_t width,
                                 const canvas_cell_t cells[CHUNK_PIXELS], bool is_opaque)
{
    const v128_t all_128 = hold_128();
    const v128_t white = held(wasm_u32x4_splat(COLOUR_WHITE));
#pragma GCC unroll 4
    for (size_t quarter = 0; quarter < 4; quarter++) {
        const size_t x = quarter % 2 * LANES;
        const size_t y = quarter / 2 * LANES;
        v128_t pairs[2][2];
#pragma GCC unroll 2
        for (size_t i = 0; i < 2; i++) {
            const v128_t left = wasm_v128_load(&cells[x + 2 * i].rows[y]);
            const v128_t right = wasm_v128_load(&cells[x + 2 * i + 1].rows[y]);
            pairs[0][i] = wasm_i32x4_shuffle(left, right, 0, 4, 1, 5);
            pairs[1][i] = wasm_i32x4_shuffle(left, right, 2, 6, 3, 7);
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < LANES; i++) {
            const v128_t *pair = pairs[i / 2];
            colour_t *row = &pixels[(y + i) * width + x];
            v128_t over = i % 2 == 0 ? wasm_i64x2_shuffle(pair[0], pair[1], 0, 2)
                                     : wasm_i64x2_shuffle(pair[0], pair[1], 1, 3);
            if (!is_opaque)
                over = wasm_u8x16_add_sat(over,
                                          share_of(channels_of(wasm_v128_load(row)),
                                                   doubled(shares_left(over, all_128)), all_128));
            wasm_v128_store(row, wasm_v128_and(over, white));
        }
    }
}

#endif
#endif
