#include "cli/build/sprites/type.h"

#include "engine/art/font.h"

void type_add_edge(const image_t *image, uint8_t ink, bool is_outline)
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
static void draw_stroke(const image_t *image, const face_t *face, const stroke_t *stroke)
{
    const int32_t x[2] = {rounded(stroke->x0 * face->width, GLYPH_WIDTH),
                          rounded(stroke->x1 * face->width, GLYPH_WIDTH)};
    const int32_t y[2] = {rounded((GLYPH_HEIGHT - stroke->y0) * face->height, GLYPH_HEIGHT),
                          rounded((GLYPH_HEIGHT - stroke->y1) * face->height, GLYPH_HEIGHT)};
    const int32_t steps = max32(1, max32(abs32(x[1] - x[0]), abs32(y[1] - y[0])));
    for (int32_t step = 0; step <= steps; step++) {
        for (int32_t i = 0; i < face->pen_width * face->pen_height; i++) {
            const int32_t across =
                rounded(x[0] * (steps - step) + x[1] * step, steps) + i % face->pen_width;
            const int32_t down =
                rounded(y[0] * (steps - step) + y[1] * step, steps) + i / face->pen_width;
            image_set(image, across + face->has_outline, down + face->has_outline,
                      2 * down < face->height + face->pen_height ? face->top_ink
                                                                 : face->bottom_ink);
        }
    }
}

image_t type_glyph(const face_t *face, int32_t glyph)
{
    const int32_t edges = 1 + face->has_outline;
    image_t image =
        image_new(face->width + face->pen_width + edges, face->height + face->pen_height + edges);
    image.foot_x = 1 + face->pen_width / 2;
    image.foot_y = 1 + face->height + face->pen_height / 2;
    const char text[] = {(char)(FIRST_GLYPH + glyph), '\0'};
    pen_t pen = {.text = text};
    for (stroke_t stroke; font_next_stroke(&pen, &stroke);)
        draw_stroke(&image, face, &stroke);
    type_add_edge(&image, face->edge_ink, face->has_outline);
    return image;
}
