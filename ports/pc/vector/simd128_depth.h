/* The steps that work with the depth buffer, for simd128.c. */
#ifndef PORTS_PC_VECTOR_SIMD128_DEPTH_H
#define PORTS_PC_VECTOR_SIMD128_DEPTH_H

#include "ports/pc/vector/simd128_pixels.h"

#ifdef RASTER_IMPLEMENTATION
RASTER_STEP canvas_flags_t find_nearer(const int32_t *inv_depth, size_t width, int32_t limit)
{
    const v128_t limits = wasm_i32x4_splat(limit);
    canvas_flags_t nearer = {0};
#pragma GCC unroll 2
    for (size_t x = 0; x < CHUNK_PIXELS; x += LANES) {
        v128_t nearest = wasm_v128_load(&inv_depth[x]);
        v128_t furthest = nearest;
#pragma GCC unroll 8
        for (size_t y = 1; y < BAND_ROWS; y++) {
            const v128_t row = wasm_v128_load(&inv_depth[y * width + x]);
            nearest = wasm_i32x4_max(nearest, row);
            furthest = wasm_i32x4_min(furthest, row);
        }
        nearer.touched |= wasm_i32x4_bitmask(wasm_i32x4_gt(nearest, limits)) << x;
        nearer.full |= wasm_i32x4_bitmask(wasm_i32x4_gt(furthest, limits)) << x;
    }
    return nearer;
}

RASTER_STEP bool test_chunk(uint32_t wins[SPAN_CHUNK], const shade_span_t *span, int32_t x,
                            uint32_t start, const uint32_t steps[SPAN_CHUNK], bool is_inner)
{
    int32_t *inv_depth = &span->inv_depth[x];
    const v128_t used_bits = held(wasm_i32x4_splat(~ANTIALIASED));
    const v128_t firsts = wasm_i32x4_splat(span->first - x);
    const v128_t ends = wasm_i32x4_splat(span->end - x);
    v128_t any = wasm_i32x4_splat(0);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < SPAN_CHUNK; i += LANES) {
        v128_t here = wasm_v128_and(
            wasm_i32x4_add(wasm_u32x4_splat(start), wasm_v128_load(&steps[i])), used_bits);
        if (!is_inner)
            here =
                wasm_v128_and(here, held(wasm_v128_andnot(wasm_i32x4_gt(ends, counting(i, 1)),
                                                          wasm_i32x4_gt(firsts, counting(i, 1)))));
        const v128_t there = wasm_v128_load(&inv_depth[i]);
        const v128_t won = wasm_i32x4_gt(here, there);
        wasm_v128_store(&wins[i], won);
        if (span->sets_depth)
            wasm_v128_store(&inv_depth[i], wasm_i32x4_max(here, there));
        any = wasm_v128_or(any, won);
    }
    return wasm_v128_any_true(any);
}

RASTER_STEP void put_won(colour_t pixels[], const uint32_t wins[], v128_t colours)
{
    wasm_v128_store(pixels,
                    wasm_v128_bitselect(colours, wasm_v128_load(pixels), wasm_v128_load(wins)));
}

RASTER_STEP void put_chunk(colour_t pixels[], const uint32_t wins[SPAN_CHUNK], colour_t colour)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < SPAN_CHUNK; i += LANES)
        put_won(&pixels[i], &wins[i], wasm_u32x4_splat(colour));
}

/* The finest squares under a chunk. Lanes take its two halves by turns. */
RASTER_STEP v128_t squares_under(const shade_segment_t *segment, size_t axis, uint32_t x)
{
    const uint32_t step = segment->steps[axis];
    const v128_t early = counting(segment->ground[axis] + x * step, GRAIN_PIXELS * step);
    const v128_t late = wasm_i32x4_add(early, wasm_u32x4_splat(SPAN_CHUNK / 2 * step));
    return wasm_i16x8_shuffle(wasm_u32x4_shr(early, FINEST_GRAIN_BITS),
                              wasm_i32x4_shl(late, 16 - FINEST_GRAIN_BITS), 0, 9, 2, 11, 4, 13, 6,
                              15);
}

/* Words times a byte, over 256. There is no instruction for the top of a product. */
RASTER_STEP v128_t scaled(channels_t words, v128_t factor)
{
    return wasm_i16x8_add(wasm_i16x8_mul(words.odd, factor),
                          wasm_u16x8_shr(wasm_i16x8_mul(words.even, factor), 8));
}

RASTER_STEP void put_shades(colour_t pixels[], const uint32_t wins[], v128_t shades, colour_t haze)
{
    const v128_t hazed = wasm_i32x4_add(shades, wasm_u32x4_splat(haze));
    put_won(pixels, wins, wasm_i32x4_shuffle(hazed, hazed, 0, 0, 1, 1));
    put_won(pixels + LANES, wins + LANES, wasm_i32x4_shuffle(hazed, hazed, 2, 2, 3, 3));
}

RASTER_STEP void texture_chunks(colour_t pixels[], const uint32_t wins[], uint64_t shown,
                                const shade_segment_t *segment)
{
    const v128_t across = held(words_of(GRAIN_ACROSS));
    const v128_t along = held(words_of(GRAIN_ALONG));
    const v128_t mixer = held(words_of(GRAIN_MIXER));
    for (; shown != 0; shown &= shown - 1) {
        const uint32_t x = (uint32_t)__builtin_ctzll(shown) * SPAN_CHUNK;
        const v128_t u = squares_under(segment, 0, x);
        const v128_t v = squares_under(segment, 1, x);
        v128_t light = words_of(~(uint32_t)segment->faded);
#pragma GCC unroll 3
        for (uint32_t octave = 0; octave < OCTAVES; octave++) {
            const v128_t mixed =
                wasm_i16x8_add(wasm_i16x8_mul(wasm_u16x8_shr(u, octave * OCTAVE_BITS), across),
                               wasm_i16x8_mul(wasm_u16x8_shr(v, octave * OCTAVE_BITS), along));
            const v128_t chance =
                wasm_i16x8_mul(wasm_v128_xor(mixed, wasm_u16x8_shr(mixed, 7)), mixer);
            light = wasm_i16x8_sub(
                light, scaled(channels_of(chance), words_of(segment->strengths[octave] >> 8U)));
        }
        const channels_t lights = channels_of(light);
        const v128_t reds = wasm_u16x8_shr(scaled(lights, words_of(colour_red(segment->own))), 8);
        const v128_t rest = join_tops(scaled(lights, words_of(colour_blue(segment->own))),
                                      scaled(lights, words_of(colour_green(segment->own))));
        put_shades(&pixels[x], &wins[x],
                   wasm_i16x8_shuffle(rest, wasm_i32x4_shl(reds, 16), 0, 9, 2, 11, 4, 13, 6, 15),
                   segment->haze);
        put_shades(&pixels[x + SPAN_CHUNK / 2], &wins[x + SPAN_CHUNK / 2],
                   wasm_i16x8_shuffle(wasm_u32x4_shr(rest, 16), reds, 0, 9, 2, 11, 4, 13, 6, 15),
                   segment->haze);
    }
}

/* The four pairs from `x` on. */
RASTER_STEP void antialias_half(const edge_chunk_t *chunk, int32_t x)
{
    const pixel_pair_t *pair = &chunk->first;
    const v128_t pixels[2] = {wasm_v128_load(&pair->pixels[0][x]),
                              wasm_v128_load(&pair->pixels[1][x])};
    const v128_t columns = counting((uint32_t)x, 1);
    const v128_t wanted = wasm_v128_andnot(
        wasm_i32x4_gt(wasm_i32x4_splat(chunk->columns.end), columns),
        wasm_v128_or(wasm_i32x4_gt(wasm_i32x4_splat(chunk->columns.first), columns),
                     wasm_i32x4_eq(pixels[0], pixels[1])));
    /* Most edges are between facets of one colour. */
    if (!wasm_v128_any_true(wanted))
        return;
    const v128_t inv_depths[2] = {wasm_v128_load(&pair->inv_depths[0][x]),
                                  wasm_v128_load(&pair->inv_depths[1][x])};
    const v128_t past_middle = wasm_i32x4_sub(
        up_to(counting((uint32_t)(chunk->part + x * chunk->step), (uint32_t)chunk->step),
              wasm_i32x4_splat(2 * HALF_PIXEL)),
        wasm_i32x4_splat(HALF_PIXEL));
    const v128_t crosses_first = wasm_i32x4_shr(past_middle, 31);
    const v128_t error = wasm_i32x4_abs(wasm_i32x4_sub(
        counting(chunk->inv_depth + (uint32_t)x * chunk->inv_depth_step, chunk->inv_depth_step),
        pair->is_second_inner ? inv_depths[1] : inv_depths[0]));
    const v128_t is_done = wasm_i32x4_shr(
        wasm_i32x4_shl(wasm_v128_bitselect(inv_depths[0], inv_depths[1], crosses_first), 31), 31);
    const v128_t blends = wasm_v128_andnot(
        wasm_v128_and(wanted, wasm_u32x4_le(error, wasm_i32x4_splat(TOLERANCE))), is_done);
    const v128_t blend =
        mix(wasm_v128_bitselect(pixels[0], pixels[1], crosses_first),
            wasm_v128_bitselect(pixels[1], pixels[0], crosses_first),
            low_in_both_halves(wasm_u32x4_shr(wasm_i32x4_abs(past_middle), EDGE_BITS - 8)));
    const v128_t changes[2] = {wasm_v128_and(blends, crosses_first),
                               wasm_v128_andnot(blends, crosses_first)};
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        wasm_v128_store(&pair->pixels[i][x], wasm_v128_bitselect(blend, pixels[i], changes[i]));
        wasm_v128_store(&pair->inv_depths[i][x],
                        wasm_v128_or(inv_depths[i], wasm_u32x4_shr(changes[i], 31)));
    }
}

RASTER_STEP void antialias_chunk(const edge_chunk_t *chunk)
{
    antialias_half(chunk, 0);
    antialias_half(chunk, LANES);
}

#endif
#endif
