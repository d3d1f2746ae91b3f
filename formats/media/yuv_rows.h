/* What the two ways of converting a pair of rows share. */
#ifndef FORMATS_MEDIA_YUV_ROWS_H
#define FORMATS_MEDIA_YUV_ROWS_H

#include "formats/media/yuv.h"

typedef struct {
    int32_t red, green, blue;
} yuv_weights_t;

/* BT.709's weights, scaled to the limited range and by 65536. Chroma is of a sum of four pixels. */
static const yuv_weights_t luma_weights = {11966, 40254, 4064};
static const yuv_weights_t blue_weights = {-6596, -22188, 28784};
static const yuv_weights_t red_weights = {28784, -26146, -2638};

enum {
    LUMA_BITS = 16,
    CHROMA_BITS = 18,
    LUMA_OFFSET = (2 * 16 + 1) << (LUMA_BITS - 1),
    CHROMA_OFFSET = (2 * 128 + 1) << (CHROMA_BITS - 1),
};

/* Converts as many columns as the processor's vectors can, which may be none. Returns how many. */
size_t yuv_convert_with_vectors(yuv_t rows, const colour_t upper[], size_t width);

#endif
