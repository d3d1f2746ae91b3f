/* The loops of the raster kernels. A file defines RASTER_IMPLEMENTATION, includes this, and defines
 * the steps that it declares; they are then inlined here with that file's instruction set. */
#ifndef PORTS_PC_MODEL_RASTER_H
#define PORTS_PC_MODEL_RASTER_H

#include "ports/pc/model/depth_kernels.h"

#ifdef RASTER_IMPLEMENTATION
#define RASTER_KERNELS(project)                                                         \
    {                                                                                   \
        project, raster_has_free_samples, raster_trace, raster_fill, raster_stripe_row, \
            raster_composite, shade_span, shade_sky, shade_find_nearer                  \
    }

enum {
    ROW_BITS = 6,   /* of a position, within a row of samples */
    TRACE_BITS = 8, /* of fraction, in a subpixel along an edge */
    TRACE_COLUMN_BITS = 5 + TRACE_BITS,
    GRADIENT_BITS = 22,
    RAMP_BITS = 10,
    WIDE_COLUMNS = 24, /* in a narrower shape, finding the solid middle costs more than it saves */
};

/* Rows are staggered, so that an upright edge passes through all 32 levels. */
static const uint32_t staggers[SAMPLE_ROWS] = {4 << TRACE_BITS, 28 << TRACE_BITS, 20 << TRACE_BITS,
                                               12 << TRACE_BITS};
static const canvas_cell_t blank_cell;

/* The columns of samples where a shape enters and leaves each row of them in a band. A row that it
 * misses has UINT16_MAX and 0. Each set of kernels has its own order of rows. */
typedef struct {
    uint16_t sides[2][BAND_SAMPLE_ROWS];
} raster_crossings_t;

/* The same within one word: the pixel that each crossing is in, and its samples to the left. */
typedef struct {
    int8_t columns[2][BAND_SAMPLE_ROWS];
    uint8_t parts[2][BAND_SAMPLE_ROWS];
} raster_stencil_t;

/* A row whose top is `down` subpixels below `top_y` is `down * slope` of the way to `bottom`. */
typedef struct {
    colour_t top, bottom;
    int32_t top_y, fall;
    int32_t slope; /* gives 256ths, shifted by GRADIENT_BITS */
} raster_gradient_t;

/* A cell to paint, and where to read what it has so far. */
typedef struct {
    canvas_cell_t *colours, *taken;
    const canvas_cell_t *old_colours, *old_taken;
} cell_access_t;

RASTER_STEP pc_box_t shape_box(const pc_shape_t *shape);
RASTER_STEP void trace_edges(pc_edges_t *edges, const pc_shape_t *shape);
RASTER_STEP raster_crossings_t cross_band(const pc_edges_t *edges, int32_t first_row);
RASTER_STEP int32_t least_crossing(const uint16_t side[BAND_SAMPLE_ROWS]);
RASTER_STEP int32_t greatest_crossing(const uint16_t side[BAND_SAMPLE_ROWS]);
RASTER_STEP canvas_cell_t shade_band(const raster_gradient_t *gradient, int32_t first_y);
RASTER_STEP raster_stencil_t cut_stencil(const raster_crossings_t *crossings, int32_t first_column);

/* Paints those of `samples` that are in the stencil and free. Returns whether the cell is full. */
RASTER_STEP bool blend_cell(const cell_access_t *cell, const raster_stencil_t *stencil,
                            int32_t column, const canvas_cell_t *shades, uint32_t samples);
RASTER_STEP void copy_cell(canvas_cell_t *to, const canvas_cell_t *from);
RASTER_STEP void fill_chunk(colour_t pixels[], colour_t colour);

/* Swaps a share of one colour for another. The share, shifted by RAMP_BITS, grows by `slope`. */
RASTER_STEP void ramp_chunk(colour_t pixels[], colour_t from, colour_t to, int32_t share,
                            int32_t slope);
RASTER_STEP void composite_cells(colour_t pixels[], size_t width,
                                 const canvas_cell_t *const cells[CHUNK_PIXELS]);

/* The first row of samples whose middle is at or below `y`, on a canvas with `limit` of them. */
RASTER_STEP int32_t sample_row(int32_t y, int32_t limit)
{
    return min32((max32(y, 0) + ROW_SUBPIXELS / 2 - 1) >> ROW_BITS, limit);
}

/* Past the last corner, it is the first. */
RASTER_STEP const point2d_t *shape_corner(const pc_shape_t *shape, int32_t index)
{
    return &shape->positions[shape->corners[index & -(index < shape->count)]];
}

/* Defaults for four of the steps. */
#ifndef RASTER_NO_DEFAULT_STEPS
RASTER_STEP pc_box_t shape_box(const pc_shape_t *shape)
{
    pc_box_t box = PC_EMPTY_BOX;
    for (int32_t i = 0; i < shape->count; i++)
        pc_box_grow(&box, *shape_corner(shape, i));
    return box;
}

/* Each edge is traced from its own top, so that two polygons agree on one that they share. */
RASTER_STEP void trace_edges(pc_edges_t *edges, const pc_shape_t *shape)
{
    for (int32_t i = 0; i < edges->count; i++) {
        const bool rises = shape_corner(shape, i)->y > shape_corner(shape, i + 1)->y;
        const point2d_t top = *shape_corner(shape, i + rises);
        const point2d_t bottom = *shape_corner(shape, i + !rises);
        const int32_t first = sample_row(top.y, edges->patch.end_row);
        const int32_t end = sample_row(bottom.y, edges->patch.end_row);
        const int64_t step = first == end ? 0
                                          : (int64_t)(bottom.x - top.x) *
                                                (ROW_SUBPIXELS << TRACE_BITS) / (bottom.y - top.y);
        const int64_t start =
            (int64_t)top.x * (1 << TRACE_BITS) +
            step * (first * ROW_SUBPIXELS + ROW_SUBPIXELS / 2 - top.y) / ROW_SUBPIXELS;
        edges->origins[i] = (uint32_t)(start - step * first);
        edges->steps[i] = (uint32_t)step;
        edges->firsts[i] = first;
        edges->ends[i] = end;
    }
}

RASTER_STEP canvas_cell_t shade_band(const raster_gradient_t *gradient, int32_t first_y)
{
    canvas_cell_t cell;
    for (int32_t i = 0; i < BAND_ROWS; i++) {
        const int32_t down =
            clamp32((first_y + i) * SUBPIXELS - gradient->top_y, 0, gradient->fall);
        cell.rows[i] = (uint32_t)WHOLE_PIXEL << SHARE_SHIFT |
                       colour_mix(gradient->top, gradient->bottom,
                                  (down * gradient->slope >> GRADIENT_BITS) * (ONE / 256));
    }
    return cell;
}

RASTER_STEP void copy_cell(canvas_cell_t *to, const canvas_cell_t *from)
{
    *to = *from;
}
#endif

/* Of the word that starts at `base`, the bits of the columns from `first` up to `end`, of which it
 * must have some. */
RASTER_STEP uint64_t column_bits(int32_t base, int32_t first, int32_t end)
{
    return UINT64_MAX << max32(first - base, 0) & UINT64_MAX >> max32(base + WORD_COLUMNS - end, 0);
}

RASTER_STEP pc_patch_t patch_of(const canvas_t *canvas, const pc_box_t *box, int32_t clip_y)
{
    const int32_t limit = sample_row(clip_y, canvas->bands * BAND_SAMPLE_ROWS);
    const int32_t width = canvas->width * SUBPIXELS;
    return (pc_patch_t){sample_row(box->low.y, limit), sample_row(box->high.y, limit),
                        clamp32(box->low.x, 0, width) / SUBPIXELS,
                        (clamp32(box->high.x, 0, width) + SUBPIXELS - 1) / SUBPIXELS};
}

RASTER_STEP bool patch_has_free_samples(const canvas_t *canvas, const pc_patch_t *patch)
{
    if (patch->first_row >= patch->end_row || patch->first_column >= patch->end_column)
        return false;
    for (int32_t base = patch->first_column & -WORD_COLUMNS; base < patch->end_column;
         base += WORD_COLUMNS) {
        const uint64_t bits = column_bits(base, patch->first_column, patch->end_column);
        for (size_t band = (size_t)patch->first_row / BAND_SAMPLE_ROWS;
             band * BAND_SAMPLE_ROWS < (size_t)patch->end_row; band++) {
            if ((bits & ~canvas_flags_at(canvas, band, base)->full) != 0)
                return true;
        }
    }
    return false;
}

static inline bool raster_has_free_samples(const canvas_t *canvas, const pc_box_t *box,
                                           int32_t clip_y)
{
    const pc_patch_t patch = patch_of(canvas, box, clip_y);
    return patch_has_free_samples(canvas, &patch);
}

static inline bool raster_trace(pc_edges_t *edges, const canvas_t *canvas, const pc_shape_t *shape)
{
    const pc_box_t box = shape_box(shape);
    edges->patch = patch_of(canvas, &box, shape->clip_y);
    if (!patch_has_free_samples(canvas, &edges->patch))
        return false;
    edges->count = (shape->count + 3) & -4;
    trace_edges(edges, shape);
    return true;
}

/* Columns of pixels, from `first` up to `end`. */
typedef struct {
    int32_t first, end;
} column_range_t;

/* One band of a shape. */
typedef struct {
    size_t band;
    raster_crossings_t crossings;
    column_range_t reach, solid;
    canvas_cell_t shades;
    uint32_t samples;
} raster_band_t;

RASTER_STEP void paint_word(const canvas_t *canvas, const raster_band_t *fill, int32_t base)
{
    canvas_flags_t *flags = canvas_flags_at(canvas, fill->band, base);
    canvas_cell_t *colours = &canvas->colours[fill->band * canvas->band_cells + (size_t)base];
    canvas_cell_t *taken = &canvas->taken[fill->band * canvas->band_cells + (size_t)base];
    const uint64_t touched = flags->touched;
    uint64_t full = flags->full;
    const uint64_t open = column_bits(base, fill->reach.first, fill->reach.end) & ~full;
    if (fill->solid.end > base && fill->solid.first < base + WORD_COLUMNS) {
        const uint64_t solid =
            column_bits(base, fill->solid.first, fill->solid.end) & open & ~touched;
        for (uint64_t rest = solid; rest != 0; rest &= rest - 1)
            copy_cell(&colours[__builtin_ctzll(rest)], &fill->shades);
        full |= solid;
    }
    const raster_stencil_t stencil = cut_stencil(&fill->crossings, base);
    for (uint64_t rest = open & ~full; rest != 0; rest &= rest - 1) {
        const int32_t column = __builtin_ctzll(rest);
        const bool is_touched = touched >> column & 1;
        /* The shape is likely to go on in the band below. */
        __builtin_prefetch(&colours[column] + canvas->band_cells, 1);
        __builtin_prefetch(&taken[column] + canvas->band_cells, 1);
        const cell_access_t cell = {&colours[column], &taken[column],
                                    is_touched ? &colours[column] : &blank_cell,
                                    is_touched ? &taken[column] : &blank_cell};
        full |= (uint64_t)blend_cell(&cell, &stencil, column, &fill->shades, fill->samples)
                << column;
    }
    *flags = (canvas_flags_t){touched | open, full};
}

RASTER_STEP int32_t pixels_to(int32_t sample_column)
{
    return (int32_t)((uint32_t)sample_column / SAMPLE_COLUMNS);
}

static inline void raster_fill(const canvas_t *shared, const pc_edges_t *edges, const pc_ink_t *ink)
{
    /* Copies, which a compiler knows that painting cannot change. */
    const canvas_t canvas = *shared;
    const pc_patch_t patch = edges->patch;
    const int32_t fall = max32(ink->bottom_y - ink->top_y, SUBPIXELS);
    const raster_gradient_t gradient = {ink->top, ink->bottom, ink->top_y - SUBPIXELS / 2, fall,
                                        (256 << GRADIENT_BITS) / fall};
    const bool may_be_solid =
        ink->samples == ALL_SAMPLES && patch.end_column - patch.first_column >= WIDE_COLUMNS;
    raster_band_t fill;
    fill.samples = ink->samples;
    fill.solid = (column_range_t){0, 0};
    for (int32_t row = patch.first_row & -BAND_SAMPLE_ROWS; row < patch.end_row;
         row += BAND_SAMPLE_ROWS) {
        fill.band = (size_t)row / BAND_SAMPLE_ROWS;
        fill.crossings = cross_band(edges, row);
        const uint16_t *lefts = fill.crossings.sides[0];
        const uint16_t *rights = fill.crossings.sides[1];
        fill.reach = (column_range_t){
            pixels_to(least_crossing(lefts)),
            min32(pixels_to(greatest_crossing(rights) + SAMPLE_COLUMNS - 1), canvas.width)};
        if (may_be_solid)
            fill.solid = (column_range_t){pixels_to(greatest_crossing(lefts) + SAMPLE_COLUMNS - 1),
                                          pixels_to(least_crossing(rights))};
        fill.shades = shade_band(&gradient, (int32_t)fill.band * BAND_ROWS);
        for (int32_t base = fill.reach.first & -WORD_COLUMNS; base < fill.reach.end;
             base += WORD_COLUMNS)
            paint_word(&canvas, &fill, base);
    }
}

/* Returns where it stopped. Rows go from the bottom up, so it fetches the one above as it goes. */
RASTER_STEP int32_t fill_run(colour_t pixels[], int32_t width, column_range_t run, colour_t colour)
{
    int32_t x = run.first;
    for (; x < run.end; x += CHUNK_PIXELS) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): above the top row, a pointer may not go. */
        __builtin_prefetch((void *)((uintptr_t)&pixels[x] - (size_t)width * sizeof *pixels), 1);
        fill_chunk(&pixels[x], colour);
    }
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
        filled = fill_run(pixels, width,
                          (column_range_t){filled, min32((start + breadth) / SUBPIXELS + 1, width)},
                          colour);
        int32_t x = max32(start, 0) / SUBPIXELS & -CHUNK_PIXELS;
        for (int64_t share = (int64_t)(x * SUBPIXELS - start) * slope / SUBPIXELS; x < filled;
             x += CHUNK_PIXELS, share += (int64_t)CHUNK_PIXELS * slope)
            ramp_chunk(&pixels[x], colour, border->colour, canvas_limit(share), slope);
        colour = border->colour;
    }
    fill_run(pixels, width, (column_range_t){filled, width}, colour);
}

static inline void raster_composite(const picture_t *rows, const canvas_t *canvas, int32_t band)
{
    const picture_t own = *rows;
    const canvas_cell_t *colours = &canvas->colours[(size_t)band * canvas->band_cells];
    const canvas_cell_t *above = band > 0 ? colours - canvas->band_cells : colours;
    for (int32_t x = 0; x < own.width; x += CHUNK_PIXELS) {
        const uint8_t touched =
            (uint8_t)(canvas_flags_at(canvas, (size_t)band, x)->touched >> x % WORD_COLUMNS);
        if (touched == 0)
            continue;
        const canvas_cell_t *cells[CHUNK_PIXELS];
#pragma GCC unroll 8
        for (int32_t i = 0; i < CHUNK_PIXELS; i++) {
            const canvas_cell_t *const choices[2] = {&blank_cell, &colours[x + i]};
            cells[i] = choices[touched >> i & 1];
            __builtin_prefetch(&above[x + i]);
        }
        composite_cells(&own.pixels[x], (size_t)own.width, cells);
    }
}

#endif
#endif
