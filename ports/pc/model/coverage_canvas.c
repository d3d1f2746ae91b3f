#include "ports/pc/model/coverage_canvas.h"

/* Spare cells keep one column of successive bands out of one set of a cache. */
enum { ALIGNMENT = 64, SPARE_CELLS = 6 };

static int32_t units_for(int32_t count, int32_t unit)
{
    return (count + unit - 1) / unit;
}

static canvas_t measure(int32_t width, int32_t height)
{
    const size_t words = (size_t)units_for(width, WORD_COLUMNS);
    return (canvas_t){units_for(width, CHUNK_PIXELS) * CHUNK_PIXELS, units_for(height, BAND_ROWS),
                      .band_cells = words * WORD_COLUMNS + SPARE_CELLS, .band_words = words};
}

size_t canvas_bytes(int32_t width, int32_t height)
{
    const canvas_t canvas = measure(width, height);
    return ALIGNMENT + (2 * (size_t)canvas.bands + 1) * canvas.band_cells * sizeof(canvas_cell_t) +
           (size_t)canvas.bands * canvas.band_words * sizeof(canvas_flags_t);
}

canvas_t canvas_begin(int32_t width, int32_t height, void *memory)
{
    canvas_t canvas = measure(width, height);
    const size_t cells = (size_t)canvas.bands * canvas.band_cells;
    canvas.colours = (canvas_cell_t *)((uint8_t *)memory + -(uintptr_t)memory % ALIGNMENT);
    canvas.taken = canvas.colours + cells;
    canvas.strip = (colour_t *)(canvas.taken + cells);
    canvas.flags = (canvas_flags_t *)(canvas.taken + cells + canvas.band_cells);
    for (size_t i = 0; i < (size_t)canvas.bands * canvas.band_words; i++)
        canvas.flags[i] = (canvas_flags_t){0};
    return canvas;
}

static picture_t band_of(const picture_t *picture, int32_t band)
{
    return (picture_t){&picture->pixels[(size_t)band * BAND_ROWS * (size_t)picture->width],
                       picture->width, min32(picture->height - band * BAND_ROWS, BAND_ROWS)};
}

picture_t canvas_open_band(const canvas_t *canvas, const picture_t *picture, int32_t band)
{
    const picture_t own = band_of(picture, band);
    const picture_t strip = {canvas->strip, canvas->width, BAND_ROWS};
    if (own.width == strip.width && own.height == strip.height)
        return own;
    picture_copy(&strip, &own);
    return strip;
}

void canvas_close_band(const picture_t *rows, const picture_t *picture, int32_t band)
{
    const picture_t own = band_of(picture, band);
    if (rows->pixels != own.pixels)
        picture_copy(&own, rows);
}

uint32_t canvas_pixel(const canvas_t *canvas, int32_t x, int32_t y)
{
    const size_t band = (size_t)y / BAND_ROWS;
    return canvas_flags_at(canvas, band, x)->touched >> x % WORD_COLUMNS & 1
               ? canvas->colours[band * canvas->band_cells + (size_t)x].rows[y % BAND_ROWS]
               : 0;
}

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
