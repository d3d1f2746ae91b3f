/* The steps of image_kernels.h, for simd128.c. A sum has the even and then the odd bytes of its
 * upper four pixels, and then those of the lower. */
#ifndef PORTS_PC_VECTOR_SIMD128_IMAGES_H
#define PORTS_PC_VECTOR_SIMD128_IMAGES_H

#include "ports/pc/vector/simd128_pixels.h"

#ifdef RASTER_IMPLEMENTATION
RASTER_STEP v128_t blend_channel(v128_t upper, v128_t lower, v128_t fractions)
{
    return wasm_i16x8_add(wasm_i16x8_shl(upper, BLEND_BITS),
                          wasm_i16x8_mul(wasm_i16x8_sub(lower, upper), fractions));
}

/* Four texels, each blended with the one below it. */
RASTER_STEP channels_t blend_down(const uint32_t *texels, const int32_t indices[LANES],
                                  v128_t fractions)
{
    const v128_t early =
        wasm_v128_load64_lane(&texels[indices[1]], wasm_v128_load64_zero(&texels[indices[0]]), 1);
    const v128_t late =
        wasm_v128_load64_lane(&texels[indices[3]], wasm_v128_load64_zero(&texels[indices[2]]), 1);
    const channels_t upper = channels_of(wasm_i32x4_shuffle(early, late, 0, 2, 4, 6));
    const channels_t lower = channels_of(wasm_i32x4_shuffle(early, late, 1, 3, 5, 7));
    return (channels_t){blend_channel(upper.even, lower.even, fractions),
                        blend_channel(upper.odd, lower.odd, fractions)};
}

RASTER_STEP void add_blend(int16_t sum[], v128_t left, v128_t right, v128_t fractions,
                           v128_t weights, v128_t kept)
{
    const v128_t blended =
        wasm_i16x8_add(left, wasm_i16x8_q15mulr_sat(wasm_i16x8_sub(right, left), fractions));
    wasm_v128_store(sum, wasm_i16x8_add(wasm_v128_and(wasm_v128_load(sum), kept),
                                        wasm_i16x8_q15mulr_sat(blended, weights)));
}

/* Of BLEND_BITS, in both halves of each pixel. */
RASTER_STEP v128_t fractions_of(v128_t places)
{
    return wasm_u16x8_shr(low_in_both_halves(places), TEXEL_BITS - BLEND_BITS);
}

RASTER_STEP void add_tap(cell_sum_t sums[WORD_COLUMNS], uint64_t columns, const pc_tap_t *tap,
                         const int32_t places[2], bool is_first)
{
    const pc_tap_t own = *tap;
    const v128_t packed = wasm_v128_load64_splat(own.weights);
    const channels_t weights = {wasm_i16x8_shuffle(packed, packed, 0, 2, 0, 2, 4, 6, 4, 6),
                                wasm_i16x8_shuffle(packed, packed, 1, 3, 1, 3, 5, 7, 5, 7)};
    const v128_t kept = wasm_i32x4_splat(is_first ? 0 : -1);
    const v128_t strides = wasm_i32x4_splat(1 << 16 | own.image.stride);
    const uint32_t *texels = own.image.texels - 1;
    for (int32_t y = 0; y < BAND_ROWS; y += LANES) {
        v128_t firsts[2];
#pragma GCC unroll 2
        for (size_t axis = 0; axis < 2; axis++)
            firsts[axis] =
                counting((uint32_t)(places[axis] + y * own.down[axis]), (uint32_t)own.down[axis]);
        for (uint64_t rest = columns; rest != 0; rest &= rest - 1) {
            const int32_t column = __builtin_ctzll(rest);
            v128_t at[2];
#pragma GCC unroll 2
            for (size_t axis = 0; axis < 2; axis++)
                at[axis] =
                    up_to(wasm_i32x4_add(firsts[axis], wasm_i32x4_splat(column * own.across[axis])),
                          wasm_i32x4_splat(last_place(&own.image, axis)));
            int32_t indices[LANES];
            wasm_v128_store(
                indices, wasm_i32x4_dot_i16x8(wasm_i16x8_shuffle(wasm_u32x4_shr(at[0], TEXEL_BITS),
                                                                 at[1], 0, 9, 2, 11, 4, 13, 6, 15),
                                              strides));
            const channels_t left = blend_down(texels, indices, fractions_of(at[1]));
            const channels_t right =
                blend_down(texels + own.image.stride, indices, fractions_of(at[1]));
            const v128_t across = wasm_i16x8_shl(fractions_of(at[0]), 15 - BLEND_BITS);
            int16_t *sum = &sums[column].channels[4 * y];
            add_blend(sum, left.even, right.even, across, weights.even, kept);
            add_blend(sum + 8, left.odd, right.odd, across, weights.odd, kept);
        }
    }
}

/* Leaves the result in the top byte, where the sum saturates. */
RASTER_STEP v128_t finish_channel(v128_t sum, v128_t shares, v128_t haze)
{
    const v128_t hazed =
        wasm_i16x8_add(sum, wasm_i16x8_q15mulr_sat(shares, wasm_i16x8_shl(haze, 7)));
    const v128_t twice = wasm_u16x8_add_sat(hazed, hazed);
    return wasm_u16x8_add_sat(wasm_u16x8_add_sat(twice, twice), words_of(128));
}

RASTER_STEP canvas_cell_t finish_sum(const cell_sum_t *sum, colour_t haze)
{
    _Static_assert(BLEND_BITS == 6, "doubling twice makes 256ths");
    const channels_t hazes = channels_of(wasm_u32x4_splat(haze));
    canvas_cell_t cell;
#pragma GCC unroll 2
    for (size_t y = 0; y < BAND_ROWS; y += LANES) {
        const v128_t even = wasm_v128_load(&sum->channels[4 * y]);
        const v128_t odd = wasm_v128_load(&sum->channels[4 * y + 8]);
        const v128_t shares = doubled(high_in_both_halves(odd));
        wasm_v128_store(&cell.rows[y], join_tops(finish_channel(even, shares, hazes.even),
                                                 finish_channel(odd, shares, hazes.odd)));
    }
    return cell;
}

RASTER_STEP bool underlay_cell(canvas_cell_t *cell, const uint32_t texels[BAND_ROWS],
                               const canvas_cell_t *row_shares)
{
    const v128_t all_128 = hold_128();
    v128_t pixels[2];
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        const size_t y = half * LANES;
        const v128_t old = wasm_v128_load(&cell->rows[y]);
        const v128_t product =
            wasm_i16x8_mul(shares_left(old, all_128),
                           doubled(low_in_both_halves(wasm_v128_load(&row_shares->rows[y]))));
        const v128_t shares = wasm_u16x8_shr(wasm_i16x8_add(product, all_128), 8);
        pixels[half] = wasm_u8x16_add_sat(
            old, share_of(channels_of(wasm_v128_load(&texels[y])), doubled(shares), all_128));
        wasm_v128_store(&cell->rows[y], pixels[half]);
    }
    return are_whole(pixels[0], pixels[1]);
}

#endif
#endif
