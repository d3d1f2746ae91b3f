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

RASTER_STEP uint16x4_t columns_at(const pc_edges_t *edges, int32_t edge, int32x4_t rows)
{
    const uint32x4_t x =
        vmlaq_n_u32(vaddq_u32(vdupq_n_u32(edges->origins[edge]), vld1q_u32(staggers)),
                    vreinterpretq_u32_s32(rows), edges->steps[edge]);
    return vqshrun_n_s32(vreinterpretq_s32_u32(x), TRACE_COLUMN_BITS);
}

RASTER_STEP raster_crossings_t cross_band(const pc_edges_t *edges, int32_t first_row)
{
    raster_crossings_t crossings;
    for (int32_t i = 0; i < BAND_SAMPLE_ROWS; i += 8) {
        const int32_t row = first_row + i;
        const int32x4_t early = counting(row, 1);
        const int32x4_t late = counting(row + 4, 1);
        const int16x8_t rows = vmovn_high_s32(vmovn_s32(early), late);
        uint16x8_t lefts = vdupq_n_u16(UINT16_MAX);
        uint16x8_t rights = vdupq_n_u16(0);
        for (int32_t edge = 0; edge < edges->count; edge++) {
            const uint16x8_t crosses =
                vandq_u16(vcgeq_s16(rows, vdupq_n_s16((int16_t)edges->firsts[edge])),
                          vcltq_s16(rows, vdupq_n_s16((int16_t)edges->ends[edge])));
            const uint16x8_t columns =
                vcombine_u16(columns_at(edges, edge, early), columns_at(edges, edge, late));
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

RASTER_STEP raster_stencil_t cut_stencil(const raster_crossings_t *crossings, int32_t first_column)
{
    raster_stencil_t stencil;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < BAND_SAMPLE_ROWS; i += 8) {
            const uint16x8_t crossing = vld1q_u16(&crossings->sides[side][i]);
            const uint8x8_t within = vand_u8(vmovn_u16(crossing), vdup_n_u8(SAMPLE_COLUMNS - 1));
            vst1_s8(&stencil.columns[side][i],
                    vqmovn_s16(vsubq_s16(vreinterpretq_s16_u16(vshrq_n_u16(crossing, 3)),
                                         vdupq_n_s16((int16_t)first_column))));
            vst1_u8(&stencil.parts[side][i],
                    vmvn_u8(vshl_u8(vdup_n_u8(0xFF), vreinterpret_s8_u8(within))));
        }
    }
    return stencil;
}

RASTER_STEP uint32x4_t samples_before(const raster_stencil_t *stencil, size_t side, size_t y,
                                      int32_t column)
{
    const int8x16_t columns = vld1q_s8(&stencil->columns[side][y * SAMPLE_ROWS]);
    const int8x16_t here = vdupq_n_s8((int8_t)column);
    return vreinterpretq_u32_u8(vbslq_u8(vceqq_s8(columns, here),
                                         vld1q_u8(&stencil->parts[side][y * SAMPLE_ROWS]),
                                         vcgtq_s8(columns, here)));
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

RASTER_STEP bool blend_cell(const cell_access_t *cell, const raster_stencil_t *stencil,
                            int32_t column, const canvas_cell_t *shades, uint32_t samples)
{
    uint32x4_t all = vdupq_n_u32(ALL_SAMPLES);
    for (size_t y = 0; y < BAND_ROWS; y += 4) {
        const uint32x4_t before = vld1q_u32(&cell->old_taken->rows[y]);
        const uint32x4_t fresh =
            vbicq_u32(vandq_u32(samples_before(stencil, 1, y, column), vdupq_n_u32(samples)),
                      vorrq_u32(samples_before(stencil, 0, y, column), before));
        const uint32x4_t counts = vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(fresh))));
        vst1q_u32(&cell->colours->rows[y],
                  add_channels(vld1q_u32(&cell->old_colours->rows[y]),
                               share_of(vld1q_u32(&shades->rows[y]),
                                        vmulq_n_u32(counts, WHOLE_PIXEL / SAMPLES))));
        vst1q_u32(&cell->taken->rows[y], vorrq_u32(before, fresh));
        all = vandq_u32(all, vorrq_u32(before, fresh));
    }
    return vminvq_u32(all) == ALL_SAMPLES;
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

RASTER_STEP void composite_pixels(colour_t pixels[], uint32x4_t over)
{
    const uint32x4_t rest = vsubq_u32(vdupq_n_u32(WHOLE_PIXEL), vshrq_n_u32(over, SHARE_SHIFT));
    vst1q_u32(pixels, vandq_u32(add_channels(over, share_of(vld1q_u32(pixels), rest)),
                                vdupq_n_u32(COLOUR_WHITE)));
}

RASTER_STEP void composite_cells(colour_t pixels[], size_t width,
                                 const canvas_cell_t *const cells[CHUNK_PIXELS])
{
    for (size_t y = 0; y < BAND_ROWS; y += 4) {
        for (size_t x = 0; x < CHUNK_PIXELS; x += 4) {
            const uint32x4x2_t even =
                vzipq_u32(vld1q_u32(&cells[x]->rows[y]), vld1q_u32(&cells[x + 2]->rows[y]));
            const uint32x4x2_t odd =
                vzipq_u32(vld1q_u32(&cells[x + 1]->rows[y]), vld1q_u32(&cells[x + 3]->rows[y]));
            for (size_t pair = 0; pair < 2; pair++) {
                colour_t *upper = &pixels[(y + 2 * pair) * width + x];
                composite_pixels(upper, vzip1q_u32(even.val[pair], odd.val[pair]));
                composite_pixels(upper + width, vzip2q_u32(even.val[pair], odd.val[pair]));
            }
        }
    }
}

const pc_kernels_t neon_kernels = RASTER_KERNELS(scalar_project);
#endif
