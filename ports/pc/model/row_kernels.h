/* The part of raster.h that writes a picture's rows: stripes of ground, then the canvas. */
#ifndef PORTS_PC_MODEL_ROW_KERNELS_H
#define PORTS_PC_MODEL_ROW_KERNELS_H

#include "ports/pc/model/raster_steps.h"

#ifdef RASTER_IMPLEMENTATION
enum { RAMP_BITS = 10 };

RASTER_STEP void fill_chunk(colour_t pixels[], colour_t colour);

/* Swaps a share of one colour for another. The share, shifted by RAMP_BITS, grows by `slope`. */
RASTER_STEP void ramp_chunk(colour_t pixels[], colour_t from, colour_t to, int32_t share,
                            int32_t slope);
RASTER_STEP void composite_cells(colour_t pixels[], size_t width,
                                 const canvas_cell_t cells[CHUNK_PIXELS], bool is_opaque);

/* Returns where it stopped. */
RASTER_STEP int32_t fill_run(colour_t pixels[], column_range_t run, colour_t colour)
{
    int32_t x = run.first;
#pragma GCC unroll 4
    for (; x < run.end; x += CHUNK_PIXELS)
        fill_chunk(&pixels[x], colour);
    return x;
}

/* A border is a ramp as wide as it leans, and at least a pixel wide. */
static inline void raster_stripe_row(colour_t pixels[], int32_t width, const pc_stripes_t *stripes)
{
    int32_t filled = 0;
    colour_t colour = stripes->borders[0].colour;
    for (size_t i = 1; i < stripes->count; i++) {
        const pc_border_t *border = &stripes->borders[i];
        const int32_t lean = abs32(border->top_x - border->bottom_x);
        const int32_t breadth = max32(lean, SUBPIXELS) + min32(lean, SUBPIXELS) * 3 / 8;
        const int32_t start = (border->top_x + border->bottom_x - breadth - SUBPIXELS) / 2;
        const int32_t slope = (WHOLE_PIXEL * SUBPIXELS << RAMP_BITS) / breadth;
        filled = fill_run(pixels,
                          (column_range_t){filled, min32((start + breadth) / SUBPIXELS + 1, width)},
                          colour);
        int32_t x = max32(start, 0) / SUBPIXELS & -CHUNK_PIXELS;
        for (int64_t share = (int64_t)(x * SUBPIXELS - start) * slope / SUBPIXELS; x < filled;
             x += CHUNK_PIXELS, share += (int64_t)CHUNK_PIXELS * slope)
            ramp_chunk(&pixels[x], colour, border->colour, canvas_limit(share), slope);
        colour = border->colour;
    }
    fill_run(pixels, (column_range_t){filled, width}, colour);
}

static inline void raster_composite(const picture_t *rows, canvas_t *canvas)
{
    const picture_t own = *rows;
    for (size_t x = 0; x < (size_t)own.width; x += CHUNK_PIXELS) {
        const canvas_flags_t *flags = &canvas->flags[x / WORD_COLUMNS];
        if ((uint8_t)(flags->touched >> x % WORD_COLUMNS) == 0)
            continue;
        if ((uint8_t)((flags->full & ~flags->masked) >> x % WORD_COLUMNS) == UINT8_MAX)
            composite_cells(&own.pixels[x], (size_t)own.width, &canvas->colours[x], true);
        else
            composite_cells(&own.pixels[x], (size_t)own.width, &canvas->colours[x], false);
#pragma GCC unroll 8
        for (size_t i = 0; i < CHUNK_PIXELS; i++) {
            copy_cell(&canvas->colours[x + i], &blank_cell);
            copy_cell(&canvas->taken[x + i], &blank_cell);
        }
    }
}

#endif
#endif
