/* The kernels for AArch64, which always has NEON. */
#include "ports/pc/vector/vector.h"

#if defined(__aarch64__) && defined(__AARCH64EL__)
#define RASTER_IMPLEMENTATION
#include "ports/pc/model/raster.h"

#include <arm_neon.h>

RASTER_STEP int32x4_t counting(int32_t first, int32_t step)
{
    static const int32_t lanes[4] = {0, 1, 2, 3};
    return vmlaq_n_s32(vdupq_n_s32(first), vld1q_s32(lanes), step);
}

RASTER_STEP uint16x4_t columns_at(const pc_edge_group_t *group, size_t edge, int32x4_t rows)
{
    const uint32x4_t x =
        vmlaq_n_u32(vaddq_u32(vdupq_n_u32(group->origins[edge]), vld1q_u32(staggers)),
                    vreinterpretq_u32_s32(rows), group->steps[edge]);
    return vqshrun_n_s32(vreinterpretq_s32_u32(x), TRACE_COLUMN_BITS);
}

RASTER_STEP raster_crossings_t cross_band(const pc_fill_t *fill, int32_t first_row)
{
    raster_crossings_t crossings;
    for (int32_t i = 0; i < BAND_SAMPLE_ROWS; i += 8) {
        const int32_t row = first_row + i;
        const int32x4_t early = counting(row, 1);
        const int32x4_t late = counting(row + 4, 1);
        const int16x8_t rows = vmovn_high_s32(vmovn_s32(early), late);
        uint16x8_t lefts = vdupq_n_u16(UINT16_MAX);
        uint16x8_t rights = vdupq_n_u16(0);
        for (size_t k = 0; k < (size_t)fill->group_count * GROUP_EDGES; k++) {
            const pc_edge_group_t *group = &fill->groups[k / GROUP_EDGES];
            const size_t edge = k % GROUP_EDGES;
            const uint16x8_t crosses =
                vandq_u16(vcgeq_s16(rows, vdupq_n_s16((int16_t)group->firsts[edge])),
                          vcltq_s16(rows, vdupq_n_s16((int16_t)group->ends[edge])));
            const uint16x8_t columns =
                vcombine_u16(columns_at(group, edge, early), columns_at(group, edge, late));
            lefts = vminq_u16(lefts, vornq_u16(columns, crosses));
            rights = vmaxq_u16(rights, vandq_u16(columns, crosses));
        }
        vst1q_u16(&crossings.sides[0][i], lefts);
        vst1q_u16(&crossings.sides[1][i], rights);
    }
    return crossings;
}

RASTER_STEP int32_t least_crossing(const uint16_t side[BAND_SAMPLE_ROWS])
{
    return vminvq_u16(vminq_u16(vminq_u16(vld1q_u16(side), vld1q_u16(side + 8)),
                                vminq_u16(vld1q_u16(side + 16), vld1q_u16(side + 24))));
}

RASTER_STEP int32_t greatest_crossing(const uint16_t side[BAND_SAMPLE_ROWS])
{
    return vmaxvq_u16(vmaxq_u16(vmaxq_u16(vld1q_u16(side), vld1q_u16(side + 8)),
                                vmaxq_u16(vld1q_u16(side + 16), vld1q_u16(side + 24))));
}

/* A byte for each row of samples in four rows of pixels: how many of a run come before a side. */
RASTER_STEP uint8x16_t crossings_from(const band_fill_t *part, size_t side, size_t y, int32_t first)
{
    const uint16_t *crossings = &part->crossings.sides[side][y * SAMPLE_ROWS];
    const uint16x8_t start = vdupq_n_u16((uint16_t)(first * SAMPLE_COLUMNS));
    return vqmovn_high_u16(vqmovn_u16(vqsubq_u16(vld1q_u16(crossings), start)),
                           vqsubq_u16(vld1q_u16(crossings + 8), start));
}

RASTER_STEP uint8x16_t share_of(uint32x4_t pixels, uint32x4_t shares)
{
    const uint8x16_t channels = vreinterpretq_u8_u32(pixels);
    const uint8x16_t weights = vreinterpretq_u8_u32(vmulq_n_u32(shares, 0x01010101));
    return vcombine_u8(vrshrn_n_u16(vmull_u8(vget_low_u8(channels), vget_low_u8(weights)), 7),
                       vrshrn_n_u16(vmull_high_u8(channels, weights), 7));
}

RASTER_STEP uint32x4_t add_channels(uint32x4_t pixels, uint8x16_t more)
{
    return vreinterpretq_u32_u8(vqaddq_u8(vreinterpretq_u8_u32(pixels), more));
}

RASTER_STEP uint32x4_t shares_left(uint32x4_t pixels)
{
    return vsubq_u32(vdupq_n_u32(WHOLE_PIXEL), vshrq_n_u32(pixels, SHARE_SHIFT));
}

/* `counts` has a byte for each row of samples. */
RASTER_STEP uint32x4_t add_samples(uint32_t pixels[], uint8x16_t counts, uint32x4_t shades,
                                   bool is_imaged)
{
    const uint32x4_t old = vld1q_u32(pixels);
    const uint32x4_t shares = vmulq_n_u32(vpaddlq_u16(vpaddlq_u8(counts)), WHOLE_PIXEL / SAMPLES);
    const uint32x4_t sums = add_channels(
        old, share_of(shades, is_imaged ? vminq_u32(shares, shares_left(old)) : shares));
    vst1q_u32(pixels, sums);
    return sums;
}

/* Paints four rows of a run. Returns a bit for each column where all are then whole. */
RASTER_STEP uint32_t paint_half_run(canvas_t *canvas, const band_fill_t *part, size_t y,
                                    column_range_t run, uint32_t samples, bool is_imaged)
{
    const uint8x16_t column = vdupq_n_u8(SAMPLE_COLUMNS);
    const uint32x4_t shades = vld1q_u32(&part->shades.rows[y]);
    uint8x16_t left = crossings_from(part, 0, y, run.first);
    uint8x16_t right = crossings_from(part, 1, y, run.first);
    uint32x4_t whole = vdupq_n_u32(0);
    for (int32_t x = run.first; x < run.end; x++) {
        const uint8x16_t all = vdupq_n_u8(0xFF);
        const uint32x4_t inside = vreinterpretq_u32_u8(
            vbicq_u8(vshlq_u8(all, vreinterpretq_s8_u8(vminq_u8(left, column))),
                     vshlq_u8(all, vreinterpretq_s8_u8(vminq_u8(right, column)))));
        const uint32x4_t before = vld1q_u32(&canvas->taken[x].rows[y]);
        const uint32x4_t fresh = vbicq_u32(vandq_u32(inside, vdupq_n_u32(samples)), before);
        const uint8x16_t counts = vcntq_u8(vreinterpretq_u8_u32(fresh));
        vst1q_u32(&canvas->taken[x].rows[y], vorrq_u32(before, fresh));
        /* A whole pixel has its top bit set. */
        whole = vsriq_n_u32(add_samples(&canvas->colours[x].rows[y], counts, shades, is_imaged),
                            whole, 1);
        left = vqsubq_u8(left, column);
        right = vqsubq_u8(right, column);
    }
    const uint64_t two =
        vget_lane_u64(vreinterpret_u64_u32(vand_u32(vget_low_u32(whole), vget_high_u32(whole))), 0);
    return (uint32_t)(two & two >> 32) >> (32 - (run.end - run.first));
}

RASTER_STEP uint32_t paint_run(canvas_t *canvas, const band_fill_t *part, int32_t first,
                               int32_t count, uint32_t samples, bool is_imaged)
{
    const column_range_t run = {first, first + count};
    return paint_half_run(canvas, part, 0, run, samples, is_imaged) &
           paint_half_run(canvas, part, 4, run, samples, is_imaged);
}

/* Two texels, each blended with the one below it. */
RASTER_STEP int16x8_t blend_down(const uint32_t *first, const uint32_t *second, uint8x8_t fractions)
{
    const uint32x2x2_t pairs = vzip_u32(vld1_u32(first), vld1_u32(second));
    return vreinterpretq_s16_u16(vmlal_u8(
        vmull_u8(vreinterpret_u8_u32(pairs.val[0]), vsub_u8(vdup_n_u8(1 << BLEND_BITS), fractions)),
        vreinterpret_u8_u32(pairs.val[1]), fractions));
}

/* Each in every byte of its pixel. */
RASTER_STEP uint8x8_t fractions_of(int32x2_t places)
{
    const uint32x2_t fractions =
        vand_u32(vshr_n_u32(vreinterpret_u32_s32(places), TEXEL_BITS - BLEND_BITS),
                 vdup_n_u32((1 << BLEND_BITS) - 1));
    return vreinterpret_u8_u32(vmul_n_u32(fractions, 0x01010101));
}

RASTER_STEP int16x8_t sample_two_rows(const pc_tap_t *tap, const int32_t places[2], int32_t x,
                                      int32_t y)
{
    int32x2_t at[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const int32x2_t unclamped = vget_low_s32(
            counting(places[axis] + x * tap->across[axis] + y * tap->down[axis], tap->down[axis]));
        at[axis] =
            vmin_s32(vmax_s32(unclamped, vdup_n_s32(0)), vdup_n_s32(last_place(&tap->image, axis)));
    }
    const int32_t stride = tap->image.stride;
    const int32x2_t indices =
        vmla_n_s32(vshr_n_s32(at[1], TEXEL_BITS), vshr_n_s32(at[0], TEXEL_BITS), stride);
    const uint32_t *first = &tap->image.texels[vget_lane_s32(indices, 0) - 1];
    const uint32_t *second = &tap->image.texels[vget_lane_s32(indices, 1) - 1];
    const int16x8_t left = blend_down(first, second, fractions_of(at[1]));
    const int16x8_t right = blend_down(first + stride, second + stride, fractions_of(at[1]));
    const int16x8_t across =
        vshlq_n_s16(vreinterpretq_s16_u16(vmovl_u8(fractions_of(at[0]))), 15 - BLEND_BITS);
    return vaddq_s16(left, vqrdmulhq_s16(vsubq_s16(right, left), across));
}

RASTER_STEP void add_tap(cell_sum_t sums[WORD_COLUMNS], uint64_t columns, const pc_tap_t *tap,
                         const int32_t places[2], bool is_first)
{
    const int16x8_t weights = vcombine_s16(vld1_s16(tap->weights), vld1_s16(tap->weights));
    for (uint64_t rest = columns; rest != 0; rest &= rest - 1) {
        const int32_t x = __builtin_ctzll(rest);
        for (int32_t y = 0; y < BAND_ROWS; y += 2) {
            int16_t *sum = &sums[x].channels[4 * y];
            vst1q_s16(sum, vaddq_s16(is_first ? vdupq_n_s16(0) : vld1q_s16(sum),
                                     vqrdmulhq_s16(sample_two_rows(tap, places, x, y), weights)));
        }
    }
}

RASTER_STEP canvas_cell_t finish_sum(const cell_sum_t *sum, colour_t haze)
{
    const int16x8_t hazes =
        vreinterpretq_s16_u16(vshll_n_u8(vreinterpret_u8_u32(vdup_n_u32(haze)), 7));
    canvas_cell_t cell;
    for (size_t y = 0; y < BAND_ROWS; y += 2) {
        const int16x8_t own = vld1q_s16(&sum->channels[4 * y]);
        const int16x8_t shares = vcombine_s16(vdup_laneq_s16(own, 3), vdup_laneq_s16(own, 7));
        const int16x8_t hazed = vaddq_s16(own, vqrdmulhq_s16(vaddq_s16(shares, shares), hazes));
        vst1_u32(&cell.rows[y], vreinterpret_u32_u8(vqrshrun_n_s16(hazed, BLEND_BITS)));
    }
    return cell;
}

RASTER_STEP bool underlay_cell(canvas_cell_t *cell, const uint32_t texels[BAND_ROWS],
                               const canvas_cell_t *row_shares)
{
    uint32x4_t all = vdupq_n_u32(UINT32_MAX);
    for (size_t y = 0; y < BAND_ROWS; y += 4) {
        const uint32x4_t old = vld1q_u32(&cell->rows[y]);
        const uint32x4_t shares =
            vrshrq_n_u32(vmulq_u32(shares_left(old), vld1q_u32(&row_shares->rows[y])), 7);
        const uint32x4_t pixels = add_channels(old, share_of(vld1q_u32(&texels[y]), shares));
        vst1q_u32(&cell->rows[y], pixels);
        all = vandq_u32(all, pixels);
    }
    return vminvq_u32(all) >> SHARE_SHIFT == WHOLE_PIXEL;
}

RASTER_STEP void fill_chunk(colour_t pixels[], colour_t colour)
{
    vst1q_u32(pixels, vdupq_n_u32(colour));
    vst1q_u32(pixels + 4, vdupq_n_u32(colour));
}

RASTER_STEP void ramp_chunk(colour_t pixels[], colour_t from, colour_t to, int32_t share,
                            int32_t slope)
{
    for (int32_t x = 0; x < CHUNK_PIXELS; x += 4) {
        const int32x4_t ramp =
            vmaxq_s32(vshrq_n_s32(counting(share + x * slope, slope), RAMP_BITS), vdupq_n_s32(0));
        const uint32x4_t shares = vminq_u32(vreinterpretq_u32_s32(ramp), vdupq_n_u32(WHOLE_PIXEL));
        const uint8x16_t rest = vqsubq_u8(vreinterpretq_u8_u32(vld1q_u32(&pixels[x])),
                                          share_of(vdupq_n_u32(from), shares));
        vst1q_u32(&pixels[x],
                  add_channels(vreinterpretq_u32_u8(rest), share_of(vdupq_n_u32(to), shares)));
    }
}

RASTER_STEP void composite_pixels(colour_t pixels[], uint32x4_t over, bool is_opaque)
{
    const uint32x4_t sums =
        is_opaque ? over : add_channels(over, share_of(vld1q_u32(pixels), shares_left(over)));
    vst1q_u32(pixels, vandq_u32(sums, vdupq_n_u32(COLOUR_WHITE)));
}

RASTER_STEP void composite_cells(colour_t pixels[], size_t width,
                                 const canvas_cell_t cells[CHUNK_PIXELS], bool is_opaque)
{
    for (size_t y = 0; y < BAND_ROWS; y += 4) {
        for (size_t x = 0; x < CHUNK_PIXELS; x += 4) {
            const uint32x4x2_t even =
                vzipq_u32(vld1q_u32(&cells[x].rows[y]), vld1q_u32(&cells[x + 2].rows[y]));
            const uint32x4x2_t odd =
                vzipq_u32(vld1q_u32(&cells[x + 1].rows[y]), vld1q_u32(&cells[x + 3].rows[y]));
            for (size_t pair = 0; pair < 2; pair++) {
                colour_t *upper = &pixels[(y + 2 * pair) * width + x];
                composite_pixels(upper, vzip1q_u32(even.val[pair], odd.val[pair]), is_opaque);
                composite_pixels(upper + width, vzip2q_u32(even.val[pair], odd.val[pair]),
                                 is_opaque);
            }
        }
    }
}

const pc_kernels_t neon_kernels = RASTER_KERNELS(scalar_project);
#endif
