/* Rasterises the stroke font. */
#include "cli/build/sprites/image.h"
#include "engine/art/font.h"

void glyph_add_edge(const image_t *image, uint8_t ink, bool is_outline)
{
    const int32_t side = is_outline ? 3 : 2;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        for (int32_t k = 0; k < side * side && image->inks[i] == 0; k++) {
            const uint8_t beside =
                image_at(image, i % image->width - 1 + k % side, i / image->width - 1 + k / side);
            if (beside != 0 && beside != ink)
                image->inks[i] = ink;
        }
    }
}

static int32_t rounded(int32_t dividend, int32_t divisor)
{
    return (2 * dividend + divisor) / (2 * divisor);
}

/* Ends are moved onto whole pixels first, so that upright and level strokes are crisp. */
static void draw_stroke(const image_t *image, const glyph_style_t *style,
                        const font_stroke_t *stroke)
{
    const int32_t x[2] = {rounded(stroke->x0 * style->width, GLYPH_WIDTH),
                          rounded(stroke->x1 * style->width, GLYPH_WIDTH)};
    const int32_t y[2] = {rounded((GLYPH_HEIGHT - stroke->y0) * style->height, GLYPH_HEIGHT),
                          rounded((GLYPH_HEIGHT - stroke->y1) * style->height, GLYPH_HEIGHT)};
    const int32_t steps = max32(1, max32(abs32(x[1] - x[0]), abs32(y[1] - y[0])));
    for (int32_t step = 0; step <= steps; step++) {
        for (int32_t i = 0; i < style->pen_width * style->pen_height; i++) {
            const int32_t across =
                rounded(x[0] * (steps - step) + x[1] * step, steps) + i % style->pen_width;
            const int32_t down =
                rounded(y[0] * (steps - step) + y[1] * step, steps) + i / style->pen_width;
            image_set(image, across + 1, down + 1,
                      2 * down < style->height + style->pen_height ? style->top_ink
                                                                   : style->bottom_ink);
        }
    }
}

image_t glyph_render(const glyph_style_t *style, int32_t glyph)
{
    image_t image =
        image_new(style->width + style->pen_width + 2, style->height + style->pen_height + 2);
    image.foot_x = 1 + style->pen_width / 2;
    image.foot_y = 1 + style->height + style->pen_height / 2;
    const char text[] = {(char)(FIRST_GLYPH + glyph), '\0'};
    pen_t pen = {.text = text};
    for (font_stroke_t stroke; font_next_stroke(&pen, &stroke);)
        draw_stroke(&image, style, &stroke);
    glyph_add_edge(&image, style->edge_ink, true);
    return image;
}
