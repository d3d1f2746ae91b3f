#include "lib/render/fill.h"

#include <math.h>

enum { CORNER_CUT = 3, SLANT = 6 };

static colour_t *row_in(const picture_t *picture, int32_t y)
{
    return &picture->pixels[(size_t)y * (size_t)picture->width];
}

/* An end that falls within a pixel covers a share of it. */
static void fill_span(const picture_t *picture, int32_t y, const double ends[2], colour_t colour,
                      ratio_t opacity)
{
    colour_t *row = row_in(picture, y);
    const double left = fmax(ends[0], 0);
    const double right = fmin(ends[1], picture->width);
    const int32_t first = (int32_t)ceil(left);
    const int32_t last = (int32_t)floor(right);
    if (first > last)
        return;
    for (int32_t x = first; x < last; x++)
        row[x] = colour_mix(row[x], colour, opacity);
    if (first > left)
        row[first - 1] = colour_mix(row[first - 1], colour, (ratio_t)(opacity * (first - left)));
    if (right > last)
        row[last] = colour_mix(row[last], colour, (ratio_t)(opacity * (right - last)));
}

void fill_box(const picture_t *picture, pixel_box_t box, const fill_style_t *style, double scale)
{
    const int32_t height = box.bottom - box.top;
    const double edge = fmax(1, round(scale / 2));
    for (int32_t y = max32(box.top, 0); y < min32(box.bottom, picture->height); y++) {
        const double above = y - box.top;
        const double below = box.bottom - 1 - y;
        const colour_t colour =
            colour_mix(style->ink.top, style->ink.bottom, (ratio_t)(ONE * above / height));
        double left = box.left;
        double right = box.right;
        if (style->shape == FILL_SLANTED) {
            left += below / SLANT;
            right -= above / SLANT;
        } else if (style->shape == FILL_FRAMED) {
            left += fmax(0, round(CORNER_CUT * scale) - above);
            right -= fmax(0, round(CORNER_CUT * scale) - below);
        }
        fill_span(picture, y, (double[2]){left, right}, colour, style->opacity);
        if (style->shape != FILL_FRAMED)
            continue;
        const bool is_all_edge = above < edge || below < edge;
        fill_span(picture, y, (double[2]){left, is_all_edge ? right : left + edge}, style->edge,
                  ONE);
        fill_span(picture, y, (double[2]){right - edge, right}, style->edge, ONE);
    }
}

static colour_t mean_of(const picture_t *source, pixel_box_t box)
{
    if (box.right - box.left <= 1 && box.bottom - box.top <= 1)
        return row_in(source, box.top)[box.left];
    const int32_t right = max32(box.right, box.left + 1);
    const int32_t bottom = max32(box.bottom, box.top + 1);
    const uint32_t count = (uint32_t)max32(1, (right - box.left) * (bottom - box.top));
    uint32_t sums[3] = {0};
    for (int32_t y = box.top; y < bottom; y++) {
        for (int32_t x = box.left; x < right; x++) {
            const colour_t colour = row_in(source, y)[x];
            sums[0] += colour_red(colour);
            sums[1] += colour_green(colour);
            sums[2] += colour_blue(colour);
        }
    }
    return colour_of(sums[0] / count, sums[1] / count, sums[2] / count);
}

void fill_with_picture(const picture_t *picture, pixel_box_t box, const picture_t *source)
{
    const int32_t width = box.right - box.left;
    const int32_t height = box.bottom - box.top;
    const bool fits = width == source->width && height == source->height;
    for (int32_t y = max32(0, -box.top); y < min32(height, picture->height - box.top); y++) {
        colour_t *row = row_in(picture, box.top + y);
        for (int32_t x = max32(0, -box.left); x < min32(width, picture->width - box.left); x++)
            row[box.left + x] =
                fits ? row_in(source, y)[x]
                     : mean_of(source,
                               (pixel_box_t){x * source->width / width, y * source->height / height,
                                             (x + 1) * source->width / width,
                                             (y + 1) * source->height / height});
    }
}
