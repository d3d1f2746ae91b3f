#include "formats/media/yuv.h"

#include <string.h>

/* A block of 2x2 pixels, converted. */
typedef struct {
    uint8_t upper[2], lower[2], blue, red;
} block_t;

/* Here and below, BT.709's weights are scaled to the limited range, and by 65536. */
static uint8_t luma_of(colour_t colour)
{
    const uint32_t weighted =
        11966 * colour_red(colour) + 40254 * colour_green(colour) + 4064 * colour_blue(colour);
    return (uint8_t)(16 + ((weighted + (1 << 15)) >> 16));
}

static uint8_t chroma_of(int32_t weighted_sum_of_four)
{
    return (uint8_t)((weighted_sum_of_four + (128 << 18) + (1 << 17)) >> 18);
}

static block_t block_of(const colour_t upper[2], const colour_t lower[2])
{
    int32_t red = 0;
    int32_t green = 0;
    int32_t blue = 0;
    for (size_t x = 0; x < 2; x++) {
        red += (int32_t)(colour_red(upper[x]) + colour_red(lower[x]));
        green += (int32_t)(colour_green(upper[x]) + colour_green(lower[x]));
        blue += (int32_t)(colour_blue(upper[x]) + colour_blue(lower[x]));
    }
    return (block_t){{luma_of(upper[0]), luma_of(upper[1])},
                     {luma_of(lower[0]), luma_of(lower[1])},
                     chroma_of(28784 * blue - 6596 * red - 22188 * green),
                     chroma_of(28784 * red - 26145 * green - 2639 * blue)};
}

static bool pairs_match(const colour_t a[2], const colour_t b[2])
{
    return memcmp(a, b, 2 * sizeof *a) == 0;
}

/* The models paint in flat colours, so most blocks repeat the one before and need no arithmetic. */
static void convert_two_rows(yuv_t rows, const colour_t upper[], size_t width)
{
    const colour_t *lower = upper + width;
    for (size_t x = 0; x < width;) {
        const size_t first = x;
        const block_t block = block_of(upper + first, lower + first);
        do {
            memcpy(rows.luma + x, block.upper, sizeof block.upper);
            memcpy(rows.luma + rows.luma_stride + x, block.lower, sizeof block.lower);
            rows.blue[x / 2] = block.blue;
            rows.red[x / 2] = block.red;
            x += 2;
        } while (x < width && pairs_match(upper + x, upper + first) &&
                 pairs_match(lower + x, lower + first));
    }
}

void yuv_convert(const yuv_t *yuv, const picture_t *picture)
{
    const size_t width = (size_t)picture->width;
    yuv_t rows = *yuv;
    for (size_t y = 0; y < (size_t)picture->height; y += 2) {
        convert_two_rows(rows, picture->pixels + y * width, width);
        rows.luma += 2 * rows.luma_stride;
        rows.blue += rows.chroma_stride;
        rows.red += rows.chroma_stride;
    }
}
