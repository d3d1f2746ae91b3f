#include "ports/pc/model/canvas.h"

#include "engine/math/fixed.h"

enum { ALIGNMENT = 64, SPARE_ROWS = 16 }; /* an edge is traced a little past its end */

static size_t rounded_up(size_t count, size_t unit)
{
    return (count + unit - 1) / unit * unit;
}

static size_t plane_bytes(int32_t width, int32_t height)
{
    return rounded_up((size_t)width, CHUNK_PIXELS) * rounded_up((size_t)height, TILE_ROWS) *
           sizeof(uint32_t);
}

static size_t row_words(int32_t width)
{
    return rounded_up((size_t)width, CHUNK_PIXELS * WORD_CHUNKS) / (CHUNK_PIXELS * WORD_CHUNKS);
}

static size_t side_length(int32_t height)
{
    return (size_t)height * SAMPLE_ROWS + SPARE_ROWS;
}

size_t canvas_bytes(int32_t width, int32_t height)
{
    return ALIGNMENT + 2 * plane_bytes(width, height) +
           row_words(width) * (size_t)height * sizeof(chunk_bits_t) +
           2 * side_length(height) * sizeof(uint16_t);
}

void canvas_begin(canvas_t *canvas, const picture_t *picture, void *memory)
{
    const size_t plane = plane_bytes(picture->width, picture->height) / sizeof(uint32_t);
    const size_t words = row_words(picture->width) * (size_t)picture->height;
    *canvas = (canvas_t){*picture, rounded_up((size_t)picture->width, CHUNK_PIXELS) / CHUNK_PIXELS,
                         row_words(picture->width),
                         .taken = (uint32_t *)((uint8_t *)memory + -(uintptr_t)memory % ALIGNMENT)};
    if (picture->pixels == NULL || picture->width % CHUNK_PIXELS != 0)
        canvas->picture = (picture_t){canvas->taken + plane,
                                      (int32_t)canvas->row_chunks * CHUNK_PIXELS, picture->height};
    canvas->marks = (chunk_bits_t *)(canvas->taken + 2 * plane);
    canvas->sides[0] = (uint16_t *)(canvas->marks + words);
    canvas->sides[1] = canvas->sides[0] + side_length(picture->height);
    for (size_t i = 0; i < words; i++)
        canvas->marks[i] = (chunk_bits_t){0};
}

void canvas_finish(const canvas_t *canvas, const picture_t *picture)
{
    for (int32_t y = 0; y < picture->height && canvas->picture.pixels != picture->pixels; y++) {
        const colour_t *from = &canvas->picture.pixels[(size_t)y * (size_t)canvas->picture.width];
        colour_t *to = &picture->pixels[(size_t)y * (size_t)picture->width];
        for (int32_t x = 0; x < picture->width; x++)
            to[x] = from[x];
    }
}

static const chunk_bits_t *marks_at(const canvas_t *canvas, size_t chunk, int32_t y)
{
    return &canvas->marks[(size_t)y * canvas->row_words + chunk / WORD_CHUNKS];
}

int32_t canvas_coverage(const canvas_t *canvas, int32_t x, int32_t y)
{
    const size_t chunk = (size_t)x / CHUNK_PIXELS;
    const chunk_bits_t *marks = marks_at(canvas, chunk, y);
    if (marks->full >> chunk % WORD_CHUNKS & 1)
        return SAMPLES;
    return marks->touched >> chunk % WORD_CHUNKS & 1
               ? (int32_t)bit_count(canvas_taken(canvas, chunk, (size_t)y)[x % CHUNK_PIXELS])
               : 0;
}

void canvas_lay_over(const canvas_t *canvas, const picture_t *picture)
{
    for (int32_t y = 0; y < picture->height; y++) {
        for (size_t chunk = 0; chunk < canvas->row_chunks; chunk++) {
            if (!(marks_at(canvas, chunk, y)->touched >> chunk % WORD_CHUNKS & 1))
                continue;
            const int32_t first = (int32_t)chunk * CHUNK_PIXELS;
            for (int32_t x = first; x < min32(first + CHUNK_PIXELS, picture->width); x++) {
                colour_t *pixel = &picture->pixels[y * picture->width + x];
                *pixel = colour_add(colour_mix(*pixel, COLOUR_BLACK,
                                               canvas_coverage(canvas, x, y) * (ONE / SAMPLES)),
                                    canvas->picture.pixels[y * canvas->picture.width + x]);
            }
        }
    }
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
