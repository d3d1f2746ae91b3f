/* The steps of shape_kernels.h, for simd128.c. */
#ifndef PORTS_PC_VECTOR_SIMD128_SHAPES_H
#define PORTS_PC_VECTOR_SIMD128_SHAPES_H

#include "ports/pc/vector/simd128_pixels.h"

#ifdef RASTER_IMPLEMENTATION
enum { WORDS = 8, CROSSING_VECTORS = BAND_SAMPLE_ROWS / WORDS };

RASTER_STEP v128_t two_corners(const pc_shape_t *shape, int32_t index)
{
    return wasm_v128_load64_lane(shape_corner(shape, index + 1),
                                 wasm_v128_load64_zero(shape_corner(shape, index)), 1);
}

RASTER_STEP v128_t swap_halves(v128_t values)
{
    return wasm_i32x4_shuffle(values, values, 2, 3, 0, 1);
}

RASTER_STEP pc_patch_t shape_patch(const pc_shape_t *shape, const pc_patch_t *limits)
{
    v128_t low = two_corners(shape, 0);
    v128_t high = low;
    for (int32_t i = 2; i < shape->count; i += 2) {
        low = wasm_i32x4_min(low, two_corners(shape, i));
        high = wasm_i32x4_max(high, two_corners(shape, i));
    }
    low = wasm_i32x4_min(low, swap_halves(low));
    high = wasm_i32x4_max(high, swap_halves(high));
    const v128_t sides =
        wasm_i32x4_max(wasm_i32x4_shuffle(low, high, 1, 5, 0, 4), wasm_i32x4_splat(0));
    const v128_t rounded = wasm_i32x4_add(
        sides, wasm_i32x4_const(ROW_SUBPIXELS / 2 - 1, ROW_SUBPIXELS / 2 - 1, 0, SUBPIXELS - 1));
    pc_patch_t patch;
    wasm_v128_store(&patch, wasm_i32x4_min(wasm_i64x2_shuffle(wasm_u32x4_shr(rounded, ROW_BITS),
                                                              wasm_u32x4_shr(rounded, 8), 0, 3),
                                           wasm_v128_load(limits)));
    return patch;
}

RASTER_STEP v128_t sample_rows(v128_t y, int32_t limit)
{
    return up_to(
        wasm_i32x4_shr(wasm_i32x4_add(y, wasm_i32x4_splat(ROW_SUBPIXELS / 2 - 1)), ROW_BITS),
        wasm_i32x4_splat(limit));
}

RASTER_STEP v128_t two_doubles(v128_t values, size_t half)
{
    return wasm_f64x2_convert_low_i32x4(half == 0 ? values : swap_halves(values));
}

/* Doubles hold all of these integers exactly. */
RASTER_STEP void trace_edges(pc_edge_group_t groups[], const pc_shape_t *shape, int32_t end_row)
{
    for (int32_t i = 0; i < shape->count; i += GROUP_EDGES, groups++) {
        const v128_t early = two_corners(shape, i);
        const v128_t late = two_corners(shape, i + 2);
        const v128_t next = wasm_v128_load64_zero(shape_corner(shape, i + 4));
        const v128_t x = wasm_i32x4_shuffle(early, late, 0, 2, 4, 6);
        const v128_t y = wasm_i32x4_shuffle(early, late, 1, 3, 5, 7);
        const v128_t next_x = wasm_i32x4_shuffle(x, next, 1, 2, 3, 4);
        const v128_t next_y = wasm_i32x4_shuffle(y, wasm_u64x2_shr(next, 32), 1, 2, 3, 4);
        const v128_t swap = wasm_v128_and(wasm_v128_xor(x, next_x), wasm_i32x4_gt(y, next_y));
        const v128_t top_x = wasm_v128_xor(x, swap);
        const v128_t top_y = wasm_i32x4_min(y, next_y);
        const v128_t bottom_y = wasm_i32x4_max(y, next_y);
        const v128_t first = sample_rows(top_y, end_row);
        const v128_t run = wasm_i32x4_sub(wasm_v128_xor(next_x, swap), top_x);
        const v128_t fall = wasm_i32x4_max(wasm_i32x4_sub(bottom_y, top_y), wasm_i32x4_splat(1));
        const v128_t lead = wasm_i32x4_sub(
            wasm_v128_or(wasm_i32x4_shl(first, ROW_BITS), wasm_i32x4_splat(ROW_SUBPIXELS / 2)),
            top_y);
        const v128_t step_unit = held(wasm_f64x2_splat(ROW_SUBPIXELS << TRACE_BITS));
        const v128_t lead_unit = held(wasm_f64x2_splat(1.0 / ROW_SUBPIXELS));
        v128_t steps[2];
        v128_t offsets[2];
#pragma GCC unroll 2
        for (size_t half = 0; half < 2; half++) {
            steps[half] = whole(wasm_f64x2_div(wasm_f64x2_mul(two_doubles(run, half), step_unit),
                                               two_doubles(fall, half)));
            offsets[half] = whole(
                wasm_f64x2_mul(steps[half], wasm_f64x2_mul(two_doubles(lead, half), lead_unit)));
        }
        const v128_t step = low_words(steps[0], steps[1]);
        const v128_t start =
            wasm_i32x4_add(wasm_i32x4_shl(top_x, TRACE_BITS), low_words(offsets[0], offsets[1]));
        wasm_v128_store(groups->origins, wasm_i32x4_sub(start, wasm_i32x4_mul(step, first)));
        wasm_v128_store(groups->steps, step);
        wasm_v128_store(groups->firsts, first);
        wasm_v128_store(groups->ends, sample_rows(bottom_y, end_row));
    }
}

RASTER_STEP uint64_t edges_in_band(const pc_fill_t *fill, int32_t first_row)
{
    const v128_t top = wasm_i32x4_splat(first_row);
    const v128_t bottom = wasm_i32x4_splat(first_row + BAND_SAMPLE_ROWS);
    uint64_t mask = 0;
    for (int32_t i = fill->group_count; i-- > 0;)
        mask = mask << GROUP_EDGES |
               wasm_i32x4_bitmask(
                   wasm_i32x4_gt(wasm_i32x4_min(wasm_v128_load(fill->groups[i].ends), bottom),
                                 wasm_i32x4_max(wasm_v128_load(fill->groups[i].firsts), top)));
    return mask;
}

RASTER_STEP raster_crossings_t cross_band(const pc_fill_t *fill, int32_t first_row)
{
    const v128_t wide_rows = counting((uint32_t)first_row, 1);
    /* With this bias, one signed comparison finds the rows both above and below an edge. */
    const v128_t rows = wasm_i16x8_add(words_of((uint32_t)first_row + 0x8000),
                                       wasm_i16x8_const(0, 1, 2, 3, 4, 5, 6, 7));
    const v128_t stagger = held(wasm_v128_load(staggers));
    const v128_t next_rows = held(words_of(WORDS));
    v128_t lefts[CROSSING_VECTORS];
    v128_t rights[CROSSING_VECTORS];
#pragma GCC unroll 4
    for (size_t i = 0; i < CROSSING_VECTORS; i++) {
        lefts[i] = wasm_i32x4_splat(-1);
        rights[i] = wasm_i32x4_splat(0);
    }
    for (uint64_t rest = edges_in_band(fill, first_row); rest != 0; rest &= rest - 1) {
        const pc_edge_group_t *edges = &fill->groups[(size_t)__builtin_ctzll(rest) / GROUP_EDGES];
        const size_t edge = (size_t)__builtin_ctzll(rest) % GROUP_EDGES;
        const v128_t step = wasm_v128_load32_splat(&edges->steps[edge]);
        const v128_t stride = wasm_i32x4_shl(step, 2);
        const v128_t last = words_of((uint32_t)(edges->ends[edge] - edges->firsts[edge] + 0x7FFF));
        v128_t down = wasm_i16x8_sub(rows, words_of((uint32_t)edges->firsts[edge]));
        v128_t x =
            wasm_i32x4_add(wasm_i32x4_add(wasm_v128_load32_splat(&edges->origins[edge]), stagger),
                           wasm_i32x4_mul(step, wide_rows));
#pragma GCC unroll 4
        for (size_t i = 0; i < CROSSING_VECTORS; i++) {
            const v128_t later = wasm_i32x4_add(x, stride);
            const v128_t columns = wasm_u16x8_narrow_i32x4(
                wasm_i32x4_shr(x, TRACE_COLUMN_BITS), wasm_i32x4_shr(later, TRACE_COLUMN_BITS));
            const v128_t misses = held(wasm_i16x8_gt(down, last));
            lefts[i] = wasm_u16x8_min(lefts[i], wasm_v128_or(columns, misses));
            rights[i] = wasm_u16x8_max(rights[i], wasm_v128_andnot(columns, misses));
            x = wasm_i32x4_add(later, stride);
            down = wasm_i16x8_add(down, next_rows);
        }
    }
    raster_crossings_t crossings;
#pragma GCC unroll 4
    for (size_t i = 0; i < CROSSING_VECTORS; i++) {
        wasm_v128_store(&crossings.sides[0][WORDS * i], lefts[i]);
        wasm_v128_store(&crossings.sides[1][WORDS * i], rights[i]);
    }
    return crossings;
}

RASTER_STEP v128_t extreme_of(v128_t a, v128_t b, bool is_least)
{
    return is_least ? wasm_u16x8_min(a, b) : wasm_u16x8_max(a, b);
}

RASTER_STEP int32_t extreme_crossing(const uint16_t side[BAND_SAMPLE_ROWS], bool is_least)
{
    v128_t best = wasm_v128_load(side);
#pragma GCC unroll 3
    for (size_t i = 1; i < CROSSING_VECTORS; i++)
        best = extreme_of(best, wasm_v128_load(&side[WORDS * i]), is_least);
    best = extreme_of(best, swap_halves(best), is_least);
    best = extreme_of(best, wasm_u64x2_shr(best, 32), is_least);
    return wasm_u16x8_extract_lane(extreme_of(best, wasm_u32x4_shr(best, 16), is_least), 0);
}

RASTER_STEP int32_t least_crossing(const uint16_t side[BAND_SAMPLE_ROWS])
{
    return extreme_crossing(side, true);
}

RASTER_STEP int32_t greatest_crossing(const uint16_t side[BAND_SAMPLE_ROWS])
{
    return extreme_crossing(side, false);
}

RASTER_STEP canvas_cell_t shade_band(const pc_gradient_t *gradient, int32_t first_y)
{
    const v128_t opaque = wasm_u32x4_splat((uint32_t)WHOLE_PIXEL << SHARE_SHIFT);
    const v128_t top = wasm_v128_or(wasm_u32x4_splat(gradient->top), opaque);
    const v128_t bottom = wasm_v128_or(wasm_u32x4_splat(gradient->bottom), opaque);
    v128_t halves[2] = {top, top};
    if (gradient->top != gradient->bottom) {
#pragma GCC unroll 2
        for (int32_t half = 0; half < 2; half++) {
            const int32_t y = (first_y + half * LANES) * SUBPIXELS - gradient->top_y;
            const v128_t down =
                up_to(counting((uint32_t)y, SUBPIXELS), wasm_i32x4_splat(gradient->fall));
            halves[half] =
                mix(top, bottom,
                    low_in_both_halves(wasm_u32x4_shr(
                        wasm_i32x4_mul(down, wasm_i32x4_splat(gradient->slope)), GRADIENT_BITS)));
        }
    }
    canvas_cell_t cell;
    wasm_v128_store(cell.rows, halves[0]);
    wasm_v128_store(cell.rows + LANES, halves[1]);
    return cell;
}

/* A byte for each row of samples in four rows of pixels: how many of a run come before a side. */
RASTER_STEP v128_t crossings_from(const uint16_t crossings[], v128_t first, v128_t most)
{
    return wasm_u8x16_narrow_i16x8(
        wasm_u16x8_min(wasm_u16x8_sub_sat(wasm_v128_load(crossings), first), most),
        wasm_u16x8_min(wasm_u16x8_sub_sat(wasm_v128_load(crossings + WORDS), first), most));
}

/* In 256ths, in both halves of each pixel. */
RASTER_STEP v128_t weights_of(v128_t samples)
{
    const v128_t halves = wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_popcnt(samples));
    return wasm_i16x8_shl(
        wasm_i16x8_add(halves, wasm_i16x8_shuffle(halves, halves, 1, 0, 3, 2, 5, 4, 7, 6)), 3);
}

RASTER_STEP uint32_t paint_run(canvas_t *canvas, const band_fill_t *part, int32_t first,
                               int32_t count, uint32_t samples, bool is_imaged)
{
    const v128_t all_128 = hold_128();
    const v128_t column = held(wasm_u8x16_splat(SAMPLE_COLUMNS));
    /* The samples from each crossing on. Past its end, a table gives none. */
    const v128_t later_samples = held(wasm_u64x2_const(0x80C0E0F0F8FCFEFF, 0));
    const v128_t start = words_of((uint32_t)first * SAMPLE_COLUMNS);
    const v128_t most = held(words_of(UINT8_MAX));
    v128_t sides[2][2];
    channels_t shades[2];
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        sides[half][0] = crossings_from(&part->crossings.sides[0][16 * half], start, most);
        sides[half][1] = crossings_from(&part->crossings.sides[1][16 * half], start, most);
        shades[half] = channels_of(wasm_v128_load(&part->shades.rows[LANES * half]));
    }
    uint32_t full = 0;
#pragma GCC unroll 1
    for (int32_t i = 0; i < count; i++) {
        v128_t pixels[2];
#pragma GCC unroll 2
        for (size_t half = 0; half < 2; half++) {
            uint32_t *taken = &canvas->taken[first + i].rows[LANES * half];
            uint32_t *colours = &canvas->colours[first + i].rows[LANES * half];
            const v128_t before = wasm_v128_load(taken);
            const v128_t old = wasm_v128_load(colours);
            const v128_t inside =
                wasm_v128_and(wasm_v128_andnot(wasm_i8x16_swizzle(later_samples, sides[half][0]),
                                               wasm_i8x16_swizzle(later_samples, sides[half][1])),
                              wasm_u32x4_splat(samples));
            v128_t weights = weights_of(wasm_v128_andnot(inside, before));
            if (is_imaged)
                weights = wasm_i16x8_min(weights, doubled(shares_left(old, all_128)));
            pixels[half] = wasm_u8x16_add_sat(old, share_of(shades[half], weights, all_128));
            wasm_v128_store(taken, wasm_v128_or(before, inside));
            wasm_v128_store(colours, pixels[half]);
            sides[half][0] = wasm_u8x16_sub_sat(sides[half][0], column);
            sides[half][1] = wasm_u8x16_sub_sat(sides[half][1], column);
        }
        full |= (uint32_t)are_whole(pixels[0], pixels[1]) << i;
    }
    return full;
}

#endif
#endif
