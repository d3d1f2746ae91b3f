#include "engine/math/random.h"
#include "formats/media/yuv.h"
#include "tests/support/fixture.h"

/* Vectors take 16 columns at a time, and leave the rest. */
enum { WIDTH = 110, HEIGHT = 64, LUMA_STRIDE = 116, CHROMA_STRIDE = 60 };

/* From 0 to 255, by the standard's own weights. */
static double brightness_of(colour_t colour)
{
    return 0.2126 * colour_red(colour) + 0.7152 * colour_green(colour) +
           0.0722 * colour_blue(colour);
}

/* Runs of colour, often of the strongest, and often with a row repeated. */
static void paint_runs(colour_t pixels[], uint32_t random)
{
    colour_t colour = COLOUR_BLACK;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        if (random_below(&random, 6) == 0) {
            const uint32_t step = random_below(&random, 2) == 0 ? 255 : 1;
            for (size_t channel = 0; channel < 3; channel++)
                colour = colour << 8 | (uint32_t)random_below(&random, 256) / (step / 2 + 1) * step;
            colour &= COLOUR_WHITE;
        }
        pixels[i] = i / WIDTH % 3 == 1 ? pixels[i - WIDTH] : colour;
    }
}

START_TEST(every_sample_is_the_standards_rounded)
{
    static colour_t pixels[WIDTH * HEIGHT];
    static uint8_t luma[HEIGHT][LUMA_STRIDE];
    static uint8_t blue[HEIGHT / 2][CHROMA_STRIDE];
    static uint8_t red[HEIGHT / 2][CHROMA_STRIDE];
    paint_runs(pixels, random_stream((uint32_t)_i, 0));
    yuv_convert(
        &(yuv_t){(uint8_t *)luma, (uint8_t *)blue, (uint8_t *)red, LUMA_STRIDE, CHROMA_STRIDE},
        &(picture_t){pixels, WIDTH, HEIGHT});
    for (size_t row = 0; row < HEIGHT / 2; row++) {
        for (size_t column = 0; column < WIDTH / 2; column++) {
            double bluer = 0;
            double redder = 0;
            for (size_t corner = 0; corner < 4; corner++) {
                const size_t x = 2 * column + corner % 2;
                const size_t y = 2 * row + corner / 2;
                const colour_t colour = pixels[y * WIDTH + x];
                ck_assert_double_eq_tol(luma[y][x], 16 + brightness_of(colour) * 219 / 255, 0.51);
                bluer += (colour_blue(colour) - brightness_of(colour)) / 1.8556 / 4;
                redder += (colour_red(colour) - brightness_of(colour)) / 1.5748 / 4;
            }
            ck_assert_double_eq_tol(blue[row][column], 128 + bluer * 224 / 255, 0.51);
            ck_assert_double_eq_tol(red[row][column], 128 + redder * 224 / 255, 0.51);
        }
    }
}
END_TEST

void yuv_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_sample_is_the_standards_rounded, 0, 4);
}
