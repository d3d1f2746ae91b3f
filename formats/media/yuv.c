#include "formats/media/yuv_rows.h"

#include "formats/media/alpha.h"

#include <string.h>

/* A block of 2x2 pixels, converted. */
typedef struct {
    uint8_t upper[2], lower[2], blue, red;
} block_t;

static int32_t weighted_sum(const yuv_weights_t *weights, colour_t colour)
{
    return weights->red * (int32_t)colour_red(colour) +
           weights->green * (int32_t)colour_green(colour) +
           weights->blue * (int32_t)colour_blue(colour);
}

static uint8_t luma_of(colour_t colour)
{
    return (uint8_t)((weighted_sum(&luma_weights, colour) + LUMA_OFFSET) >> LUMA_BITS);
}

static uint8_t chroma_of(const yuv_weights_t *weights, int32_t red, int32_t green, int32_t blue)
{
    return (uint8_t)((weights->red * red + weights->green * green + weights->blue * blue +
                      CHROMA_OFFSET) >>
                     CHROMA_BITS);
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
                     chroma_of(&blue_weights, red, green, blue),
                     chroma_of(&red_weights, red, green, blue)};
}

static bool pairs_match(const colour_t a[2], const colour_t b[2])
{
    return memcmp(a, b, 2 * sizeof *a) == 0;
}

/* The models paint in flat colours, so most blocks repeat the one before and need no arithmetic. */
static void convert_two_rows(yuv_t rows, const colour_t upper[], size_t width)
{
    const colour_t *lower = upper + width;
    for (size_t x = yuv_convert_with_vectors(rows, upper, width); x < width;) {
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

static uint16_t ten_bits_of(const yuv_weights_t *weights, colour_t colour, int32_t zero)
{
    enum { BITS = LUMA_BITS - 2 };
    return (uint16_t)((weighted_sum(weights, colour) + (zero << LUMA_BITS) + (1 << (BITS - 1))) >>
                      BITS);
}

void yuva_convert_row(uint16_t *const planes[4], const colour_t pixels[], size_t width)
{
    for (size_t x = 0; x < width; x++) {
        const uint8_t alpha = pixel_alpha(pixels[x]);
        planes[0][x] = ten_bits_of(&luma_weights, pixels[x], 16);
        planes[1][x] = ten_bits_of(&blue_weights, pixels[x], 128);
        planes[2][x] = ten_bits_of(&red_weights, pixels[x], 128);
        planes[3][x] = (uint16_t)(alpha << 2 | alpha >> 6);
    }
}
