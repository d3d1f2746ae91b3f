#include "ports/pc/model/coverage_canvas.h"

uint32_t canvas_samples(ratio_t opacity, int32_t grain)
{
    const int32_t count = (opacity * SAMPLES + ONE / 2) / ONE;
    if (count >= SAMPLES)
        return ALL_SAMPLES;
    /* Odd strides visit every sample, and these scatter neighbours over the pixel. */
    static const uint8_t strides[] = {11, 19, 13, 21};
    uint32_t samples = 0;
    for (int32_t i = 0; i < count; i++)
        samples |= UINT32_C(1) << (i * strides[grain % 4] + grain * 7) % SAMPLES;
    return samples;
}

size_t image_texel_count(int32_t width, int32_t height)
{
    return (size_t)(width * (units_for(height, BAND_ROWS) + 1) + 1) * BAND_ROWS;
}

pc_image_t image_in(const uint32_t texels[], int32_t width, int32_t height)
{
    return (pc_image_t){&texels[BAND_ROWS], width, height,
                        (units_for(height, BAND_ROWS) + 1) * BAND_ROWS};
}
