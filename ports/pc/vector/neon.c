/* The toolkit for AArch64, which always has NEON. */
#include "ports/pc/vector/vector.h"

#if defined(__aarch64__) && defined(__AARCH64EL__)
#include "ports/pc/model/raster.h"

#include <arm_neon.h>

RASTER_STEP void trace_columns(uint16_t columns[], int32_t count, int32_t x, int32_t step,
                               const int32_t stagger[8])
{
    static const int32_t lanes[4] = {0, 1, 2, 3};
    const int32x4_t stride = vshlq_n_s32(vdupq_n_s32(step), 2);
    int32x4_t at =
        vmlaq_n_s32(vaddq_s32(vdupq_n_s32(x), vshlq_n_s32(vld1q_s32(stagger), TRACE_BITS)),
                    vld1q_s32(lanes), step);
    for (int32_t i = 0; i < count; i += 4) {
        vst1_u16(&columns[i], vqshrun_n_s32(at, TRACE_COLUMN_BITS));
        at = vreinterpretq_s32_u32(
            vaddq_u32(vreinterpretq_u32_s32(at), vreinterpretq_u32_s32(stride)));
    }
}

RASTER_STEP reach_t measure_row(const uint16_t a[SAMPLE_ROWS], const uint16_t b[SAMPLE_ROWS])
{
    const uint16x4_t lefts = vmin_u16(vld1_u16(a), vld1_u16(b));
    const uint16x4_t rights = vmax_u16(vld1_u16(a), vld1_u16(b));
    return (reach_t){vminv_u16(lefts), vmaxv_u16(lefts), vminv_u16(rights), vmaxv_u16(rights)};
}

/* For each of four pixels, the samples that are at or right of the crossings. */
RASTER_STEP uint8x16_t samples_after(const uint16_t crossings[SAMPLE_ROWS], uint32_t column)
{
    static const uint8_t pixels[16] = {0, 0, 0, 0, 8, 8, 8, 8, 16, 16, 16, 16, 24, 24, 24, 24};
    const uint16x4_t past = vqsub_u16(vld1_u16(crossings), vdup_n_u16((uint16_t)column));
    const uint8x8_t narrow = vqmovn_u16(vcombine_u16(past, past));
    const uint8x16_t counts = vminq_u8(vqsubq_u8(vcombine_u8(narrow, narrow), vld1q_u8(pixels)),
                                       vdupq_n_u8(SAMPLE_COLUMNS));
    return vshlq_u8(vdupq_n_u8(0xFF), vreinterpretq_s8_u8(counts));
}

RASTER_STEP bool blend_chunk(colour_t pixels[], uint32_t taken[], const colour_t old_pixels[],
                             const uint32_t old_taken[], const uint16_t a[SAMPLE_ROWS],
                             const uint16_t b[SAMPLE_ROWS], uint32_t column, uint32_t samples,
                             colour_t colour)
{
    const uint8x16_t channels = vreinterpretq_u8_u32(vdupq_n_u32(colour));
    uint32x4_t all = vdupq_n_u32(ALL_SAMPLES);
    for (uint32_t x = 0; x < CHUNK_PIXELS; x += 4, column += 4 * SAMPLE_COLUMNS) {
        const uint32x4_t before = vld1q_u32(&old_taken[x]);
        const uint32x4_t covered =
            vreinterpretq_u32_u8(veorq_u8(samples_after(a, column), samples_after(b, column)));
        const uint32x4_t fresh = vbicq_u32(vandq_u32(covered, vdupq_n_u32(samples)), before);
        const uint32x4_t counts = vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(fresh))));
        const uint8x16_t weights = vreinterpretq_u8_u32(vmulq_n_u32(counts, 0x010101));
        const uint8x16_t shares =
            vcombine_u8(vrshrn_n_u16(vmull_u8(vget_low_u8(channels), vget_low_u8(weights)), 5),
                        vrshrn_n_u16(vmull_high_u8(channels, weights), 5));
        vst1q_u32(&pixels[x], vreinterpretq_u32_u8(vqaddq_u8(
                                  vreinterpretq_u8_u32(vld1q_u32(&old_pixels[x])), shares)));
        vst1q_u32(&taken[x], vorrq_u32(before, fresh));
        all = vandq_u32(all, vorrq_u32(before, fresh));
    }
    return vminvq_u32(all) == ALL_SAMPLES;
}

RASTER_STEP void fill_chunk(uint32_t words[], uint32_t value)
{
    vst1q_u32(words, vdupq_n_u32(value));
    vst1q_u32(words + 4, vdupq_n_u32(value));
}

const toolkit_t neon_toolkit = {plain_project, raster_has_room, raster_fill_polygon,
                                raster_fill_row};
#endif
