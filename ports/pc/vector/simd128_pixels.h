/* What the parts of simd128.c share. A vector holds four pixels, which is half of a cell. */
#ifndef PORTS_PC_VECTOR_SIMD128_PIXELS_H
#define PORTS_PC_VECTOR_SIMD128_PIXELS_H

#include "ports/pc/model/raster.h"

#ifdef RASTER_IMPLEMENTATION
enum { LANES = 4 };

/* A browser builds a constant anew wherever the code names it, in a loop too. This makes it a
 * value like any other. */
RASTER_STEP v128_t held(v128_t constant)
{
    __asm__("" : "+r"(constant));
    return constant;
}

RASTER_STEP v128_t whole(v128_t doubles)
{
    return wasm_f64x2_trunc(doubles);
}

/* The low 32 bits of four whole doubles. Adding 1.5 * 2^52 leaves them at the end of the mantissa,
 * and is quicker than a conversion, which has to saturate. */
RASTER_STEP v128_t low_words(v128_t early, v128_t late)
{
    const v128_t shift = wasm_f64x2_splat(0x1.8p52);
    return wasm_i32x4_shuffle(wasm_f64x2_add(early, shift), wasm_f64x2_add(late, shift), 0, 2, 4,
                              6);
}

/* Pixels are worked on as their even and their odd bytes, each widened to 16 bits. */
typedef struct {
    v128_t even, odd;
} channels_t;

RASTER_STEP channels_t channels_of(v128_t pixels)
{
    return (channels_t){wasm_u16x8_shr(wasm_i16x8_shl(pixels, 8), 8), wasm_u16x8_shr(pixels, 8)};
}

/* Joins the top bytes of each. */
RASTER_STEP v128_t join_tops(v128_t even, v128_t odd)
{
    return wasm_v128_or(wasm_u16x8_shr(even, 8), wasm_i16x8_shl(wasm_u16x8_shr(odd, 8), 8));
}

RASTER_STEP v128_t low_in_both_halves(v128_t values)
{
    return wasm_i16x8_shuffle(values, values, 0, 0, 2, 2, 4, 4, 6, 6);
}

RASTER_STEP v128_t high_in_both_halves(v128_t values)
{
    return wasm_i16x8_shuffle(values, values, 1, 1, 3, 3, 5, 5, 7, 7);
}

RASTER_STEP v128_t words_of(uint32_t value)
{
    return wasm_u16x8_splat((uint16_t)value);
}

/* WHOLE_PIXEL in every 16 bits. That is also the half which rounds a number of 256ths. */
RASTER_STEP v128_t hold_128(void)
{
    return held(words_of(WHOLE_PIXEL));
}

/* `weights` are in 256ths, in both halves of each pixel. */
RASTER_STEP v128_t share_of(channels_t pixels, v128_t weights, v128_t all_128)
{
    return join_tops(wasm_i16x8_add(wasm_i16x8_mul(pixels.even, weights), all_128),
                     wasm_i16x8_add(wasm_i16x8_mul(pixels.odd, weights), all_128));
}

RASTER_STEP v128_t mix_channel(v128_t from, v128_t to, v128_t weights)
{
    return wasm_i16x8_add(wasm_v128_or(wasm_i16x8_shl(from, 8), words_of(128)),
                          wasm_i16x8_mul(wasm_i16x8_sub(to, from), weights));
}

RASTER_STEP v128_t mix(v128_t from, v128_t to, v128_t weights)
{
    const channels_t ends[2] = {channels_of(from), channels_of(to)};
    return join_tops(mix_channel(ends[0].even, ends[1].even, weights),
                     mix_channel(ends[0].odd, ends[1].odd, weights));
}

RASTER_STEP v128_t counting(uint32_t first, uint32_t step)
{
    return wasm_i32x4_add(wasm_u32x4_splat(first),
                          wasm_i32x4_mul(wasm_u32x4_splat(step), wasm_i32x4_const(0, 1, 2, 3)));
}

RASTER_STEP v128_t up_to(v128_t values, v128_t most)
{
    return wasm_i32x4_min(wasm_i32x4_max(values, wasm_i32x4_splat(0)), most);
}

/* In both halves of each pixel. */
RASTER_STEP v128_t shares_left(v128_t pixels, v128_t all_128)
{
    return wasm_i16x8_sub(all_128, high_in_both_halves(wasm_u16x8_shr(pixels, 8)));
}

RASTER_STEP v128_t doubled(v128_t words)
{
    return wasm_i16x8_add(words, words);
}

/* A whole pixel has its top bit set. */
RASTER_STEP bool are_whole(v128_t upper, v128_t lower)
{
    return wasm_i32x4_bitmask(wasm_v128_and(upper, lower)) == 0xF;
}

RASTER_STEP void copy_cell(canvas_cell_t *to, const canvas_cell_t *from)
{
    wasm_v128_store(to->rows, wasm_v128_load(from->rows));
    wasm_v128_store(to->rows + LANES, wasm_v128_load(from->rows + LANES));
}

#endif
#endif
