#include "lib/plan/plan_canvas.h"

#include "engine/art/font.h"

#include <math.h>

plan_canvas_t plan_canvas_of(picture_t picture, const plan_view_t *view, double pen_pixels)
{
    const double scale = picture.height / view->span_m;
    return (plan_canvas_t){
        picture,
        {view->middle.x - picture.width / scale / 2, view->middle.z - picture.height / scale / 2},
        scale,
        pen_pixels};
}

static plan_point_t in_pixels(const plan_canvas_t *canvas, plan_point_t at)
{
    return (plan_point_t){(at.x - canvas->corner.x) * canvas->pixels_per_metre,
                          (at.z - canvas->corner.z) * canvas->pixels_per_metre};
}

int32_t plan_canvas_column(const plan_canvas_t *canvas, int32_t cell_x)
{
    return (int32_t)floor((cell_x * CELL_METRES - canvas->corner.x) * canvas->pixels_per_metre);
}

int32_t plan_canvas_row(const plan_canvas_t *canvas, int32_t cell_z)
{
    return (int32_t)floor((cell_z * CELL_METRES - canvas->corner.z) * canvas->pixels_per_metre);
}

static int32_t within(double pixel, int32_t count)
{
    return (int32_t)fmin(fmax(pixel, 0), count);
}

void plan_canvas_line(const plan_canvas_t *canvas, plan_point_t from, plan_point_t to, double width,
                      colour_t colour)
{
    const picture_t *picture = &canvas->picture;
    const plan_point_t a = in_pixels(canvas, from);
    const plan_point_t b = in_pixels(canvas, to);
    const plan_point_t along = {b.x - a.x, b.z - a.z};
    const double squared = fmax(along.x * along.x + along.z * along.z, 1e-9);
    const double reach = width * canvas->pen_pixels / 2 + 0.5;
    const int32_t left = within(fmin(a.x, b.x) - reach, picture->width);
    const int32_t right = within(fmax(a.x, b.x) + reach + 1, picture->width);
    const int32_t bottom = within(fmax(a.z, b.z) + reach + 1, picture->height);
    for (int32_t y = within(fmin(a.z, b.z) - reach, picture->height); y < bottom; y++) {
        for (int32_t x = left; x < right; x++) {
            const plan_point_t own = {x + 0.5 - a.x, y + 0.5 - a.z};
            const double share = fmin(fmax((own.x * along.x + own.z * along.z) / squared, 0), 1);
            const plan_point_t off = {own.x - share * along.x, own.z - share * along.z};
            const double cover = reach - sqrt(off.x * off.x + off.z * off.z);
            colour_t *pixel = &picture->pixels[y * picture->width + x];
            if (cover > 0)
                *pixel = colour_mix(*pixel, colour, (ratio_t)(fmin(cover, 1) * ONE));
        }
    }
}

void plan_canvas_marker(const plan_canvas_t *canvas, plan_point_t at, double size, colour_t colour)
{
    plan_canvas_line(canvas, at, at, size + 1.6, COLOUR_WHITE);
    plan_canvas_line(canvas, at, at, size, colour);
}

static double pen_metres(const plan_canvas_t *canvas)
{
    return canvas->pen_pixels / canvas->pixels_per_metre;
}

void plan_canvas_arrow(const plan_canvas_t *canvas, plan_point_t at, plan_point_t toward,
                       double size, colour_t colour)
{
    const double scale =
        size * pen_metres(canvas) / 2 / fmax(hypot(toward.x - at.x, toward.z - at.z), 1e-6);
    const plan_point_t ahead = {(toward.x - at.x) * scale, (toward.z - at.z) * scale};
    const plan_point_t tip = {at.x + ahead.x / 2, at.z + ahead.z / 2};
    for (int32_t i = 0; i < 4; i++) {
        const double side = i % 2 == 0 ? 1 : -1;
        const plan_point_t tail = {tip.x - ahead.x + side * ahead.z,
                                   tip.z - ahead.z - side * ahead.x};
        plan_canvas_line(canvas, tail, tip, size / 4 + (i < 2 ? 0.8 : 0),
                         i < 2 ? 0x202030 : colour);
    }
}

void plan_canvas_text(const plan_canvas_t *canvas, plan_point_t at, const char *text,
                      colour_t colour)
{
    const double unit = 0.75 * pen_metres(canvas);
    pen_t pen = {.text = text};
    for (font_stroke_t stroke; font_next_stroke(&pen, &stroke);)
        plan_canvas_line(
            canvas,
            (plan_point_t){at.x + stroke.x0 * unit, at.z + (GLYPH_HEIGHT - stroke.y0) * unit},
            (plan_point_t){at.x + stroke.x1 * unit, at.z + (GLYPH_HEIGHT - stroke.y1) * unit}, 0.75,
            colour);
}

void plan_canvas_shade(const plan_canvas_t *canvas, cell_box_t box, colour_t colour,
                       ratio_t opacity)
{
    const picture_t *picture = &canvas->picture;
    const int32_t left = max32(plan_canvas_column(canvas, box.west), 0);
    const int32_t right = min32(plan_canvas_column(canvas, box.east + 1), picture->width);
    const int32_t bottom = min32(plan_canvas_row(canvas, box.south + 1), picture->height);
    for (int32_t y = max32(plan_canvas_row(canvas, box.north), 0); y < bottom; y++) {
        colour_t *row = &picture->pixels[(size_t)y * (size_t)picture->width];
        for (int32_t x = left; x < right; x++)
            row[x] = colour_mix(row[x], colour, opacity);
    }
}

void plan_canvas_outline(const plan_canvas_t *canvas, cell_box_t box, double width, colour_t colour)
{
    const double west = box.west * CELL_METRES;
    const double north = box.north * CELL_METRES;
    const double east = (box.east + 1) * CELL_METRES;
    const double south = (box.south + 1) * CELL_METRES;
    const plan_point_t corners[] = {{west, north}, {east, north}, {east, south}, {west, south}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        plan_canvas_line(canvas, corners[i], corners[(i + 1) % COUNT_OF(corners)], width, colour);
}
