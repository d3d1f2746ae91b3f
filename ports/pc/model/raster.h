/* The body of a toolkit. A file includes it once, and defines the steps that it declares; they are
 * then compiled into these loops with that file's instructions. */
#ifndef PORTS_PC_MODEL_RASTER_H
#define PORTS_PC_MODEL_RASTER_H

#include "ports/pc/model/shade.h"

#define RASTER_STEP static inline __attribute__((always_inline, unused))
#define RASTER_TOOLKIT(project)                                                                  \
    {                                                                                            \
        project, raster_has_room, raster_trace, raster_fill, raster_stripe_row, raster_lay_over, \
            shade_span, shade_sky, shade_find_nearer                                             \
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
static const cell_t blank_cell;

/* The columns of samples where a shape enters and leaves each row of them in a band. A row that it
 * misses has UINT16_MAX and 0. The rows' order is the toolkit's own. */
typedef struct {
    uint16_t sides[2][BAND_SAMPLE_ROWS];
} crossings_t;

/* The same within one word: the pixel that each crossing is in, and its samples to the left. */
typedef struct {
    int8_t columns[2][BAND_SAMPLE_ROWS];
    uint8_t parts[2][BAND_SAMPLE_ROWS];
} stencil_t;

/* A row whose top is `down` subpixels below `top_y` is `down * slope` of the way to `bottom`. */
typedef struct {
    colour_t top, bottom;
    int32_t top_y, fall;
    int32_t slope; /* gives 256ths, shifted by GRADIENT_BITS */
} gradient_t;

/* A cell to paint, and where to read what it has so far. */
typedef struct {
    cell_t *colours, *taken;
    const cell_t *old_colours, *old_taken;
} stroke_t;

RASTER_STEP box_t box_of(const shape_t *shape);
RASTER_STEP void trace_edges(outline_t *outline, const shape_t *shape);
RASTER_STEP crossings_t cross_band(const outline_t *outline, int32_t first_row);
RASTER_STEP int32_t least_crossing(const uint16_t side[BAND_SAMPLE_ROWS]);
RASTER_STEP int32_t greatest_crossing(const uint16_t side[BAND_SAMPLE_ROWS]);
RASTER_STEP cell_t shade_band(const gradient_t *gradient, int32_t first_y);
RASTER_STEP stencil_t cut_stencil(const crossings_t *crossings, int32_t first_column);

/* Paints those of `samples` that are in the stencil and free. Returns whether the cell is full. */
RASTER_STEP bool blend_cell(const stroke_t *stroke, const stencil_t *stencil, int32_t column,
                            const cell_t *shades, uint32_t samples);
RASTER_STEP void copy_cell(cell_t *to, const cell_t *from);
RASTER_STEP void fill_chunk(colour_t pixels[], colour_t colour);

/* Swaps a share of one colour for another. The share, shifted by RAMP_BITS, grows by `slope`. */
RASTER_STEP void ramp_chunk(colour_t pixels[], colour_t from, colour_t to, int32_t share,
                            int32_t slope);
RASTER_STEP void lay_cells(colour_t pixels[], size_t width,
                           const cell_t *const cells[CHUNK_PIXELS]);

/* The first row of samples whose middle is at or below `y`, on a canvas with `limit` of them. */
RASTER_STEP int32_t sample_row(int32_t y, int32_t limit)
{
    return min32((max32(y, 0) + ROW_SUBPIXELS / 2 - 1) >> ROW_BITS, limit);
}

/* Past the last corner, it is the first. */
RASTER_STEP const position_t *corner_of(const shape_t *shape, int32_t index)
{
    return &shape->positions[shape->corners[index & -(index < shape->count)]];
}

RASTER_STEP box_t scalar_box_of(const shape_t *shape)
{
    box_t box = EMPTY_BOX;
    for (int32_t i = 0; i < shape->count; i++)
        box_grow(&box, *corner_of(shape, i));
    return box;
}

/* Each edge is traced from its own top, so that two polygons agree on one that they share. */
RASTER_STEP void scalar_trace_edges(outline_t *outline, const shape_t *shape)
{
    for (int32_t i = 0; i < outline->count; i++) {
        const bool rises = corner_of(shape, i)->y > corner_of(shape, i + 1)->y;
        const position_t top = *corner_of(shape, i + rises);
        const position_t bottom = *corner_of(shape, i + !rises);
        const int32_t first = sample_row(top.y, outline->patch.end_row);
        const int32_t end = sample_row(bottom.y, outline->patch.end_row);
        const int64_t step = first == end ? 0
                                          : (int64_t)(bottom.x - top.x) *
                                                (ROW_SUBPIXELS << TRACE_BITS) / (bottom.y - top.y);
        const int64_t start =
            (int64_t)top.x * (1 << TRACE_BITS) +
            step * (first * ROW_SUBPIXELS + ROW_SUBPIXELS / 2 - top.y) / ROW_SUBPIXELS;
        outline->origins[i] = (uint32_t)(start - step * first);
        outline->steps[i] = (uint32_t)step;
        outline->firsts[i] = first;
        outline->ends[i] = end;
    }
}

RASTER_STEP cell_t scalar_shade_band(const gradient_t *gradient, int32_t first_y)
{
    cell_t cell;
    for (int32_t i = 0; i < BAND_ROWS; i++) {
        const int32_t down =
            clamp32((first_y + i) * SUBPIXELS - gradient->top_y, 0, gradient->fall);
        cell.rows[i] = (uint32_t)WHOLE_PIXEL << SHARE_SHIFT |
                       colour_mix(gradient->top, gradient->bottom,
                                  (down * gradient->slope >> GRADIENT_BITS) * (ONE / 256));
    }
    return cell;
}

/* Of the word that starts at `base`, the bits of the columns from `first` up to `end`, of which it
 * must have some. */
RASTER_STEP uint64_t column_bits(int32_t base, int32_t first, int32_t end)
{
    return UINT64_MAX << max32(first - base, 0) & UINT64_MAX >> max32(base + WORD_COLUMNS - end, 0);
}

RASTER_STEP marks_t *marks_at(const canvas_t *canvas, size_t band, int32_t column)
{
    return &canvas->marks[band * canvas->band_words + (size_t)column / WORD_COLUMNS];
}

RASTER_STEP patch_t patch_of(const canvas_t *canvas, const box_t *box, int32_t clip_y)
{
    const int32_t limit = sample_row(clip_y, canvas->bands * BAND_SAMPLE_ROWS);
    const int32_t width = canvas->width * SUBPIXELS;
    return (patch_t){sample_row(box->low.y, limit), sample_row(box->high.y, limit),
                     clamp32(box->low.x, 0, width) / SUBPIXELS,
                     (clamp32(box->high.x, 0, width) + SUBPIXELS - 1) / SUBPIXELS};
}

RASTER_STEP bool patch_has_room(const canvas_t *canvas, const patch_t *patch)
{
    if (patch->first_row >= patch->end_row || patch->first_column >= patch->end_column)
        return false;
    for (int32_t base = patch->first_column & -WORD_COLUMNS; base < patch->end_column;
         base += WORD_COLUMNS) {
        const uint64_t bits = column_bits(base, patch->first_column, patch->end_column);
        for (size_t band = (size_t)patch->first_row / BAND_SAMPLE_ROWS;
             band * BAND_SAMPLE_ROWS < (size_t)patch->end_row; band++) {
            if ((bits & ~marks_at(canvas, band, base)->full) != 0)
                return true;
        }
    }
    return false;
}

static inline bool raster_has_room(const canvas_t *canvas, const box_t *box, int32_t clip_y)
{
    const patch_t patch = patch_of(canvas, box, clip_y);
    return patch_has_room(canvas, &patch);
}

static inline bool raster_trace(outline_t *outline, const canvas_t *canvas, const shape_t *shape)
{
    const box_t box = box_of(shape);
    outline->patch = patch_of(canvas, &box, shape->clip_y);
    if (!patch_has_room(canvas, &outline->patch))
        return false;
    outline->count = (shape->count + 3) & -4;
    trace_edges(outline, shape);
    return true;
}

/* Columns of pixels, from `first` up to `end`. */
typedef struct {
    int32_t first, end;
} run_t;

/* One band of a shape. */
typedef struct {
    size_t band;
    crossings_t crossings;
    run_t reach, solid;
    cell_t shades;
    uint32_t samples;
} brush_t;

RASTER_STEP void paint_word(const canvas_t *canvas, const brush_t *brush, int32_t base)
{
    marks_t *marks = marks_at(canvas, brush->band, base);
    cell_t *colours = &canvas->colours[brush->band * canvas->band_cells + (size_t)base];
    cell_t *taken = &canvas->taken[brush->band * canvas->band_cells + (size_t)base];
    const uint64_t touched = marks->touched;
    uint64_t full = marks->full;
    const uint64_t open = column_bits(base, brush->reach.first, brush->reach.end) & ~full;
    if (brush->solid.end > base && brush->solid.first < base + WORD_COLUMNS) {
        const uint64_t solid =
            column_bits(base, brush->solid.first, brush->solid.end) & open & ~touched;
        for (uint64_t rest = solid; rest != 0; rest &= rest - 1)
            copy_cell(&colours[__builtin_ctzll(rest)], &brush->shades);
        full |= solid;
    }
    const stencil_t stencil = cut_stencil(&brush->crossings, base);
    for (uint64_t rest = open & ~full; rest != 0; rest &= rest - 1) {
        const int32_t column = __builtin_ctzll(rest);
        const bool is_touched = touched >> column & 1;
        /* The shape is likely to go on in the band below. */
        __builtin_prefetch(&colours[column] + canvas->band_cells, 1);
        __builtin_prefetch(&taken[column] + canvas->band_cells, 1);
        const stroke_t stroke = {&colours[column], &taken[column],
                                 is_touched ? &colours[column] : &blank_cell,
                                 is_touched ? &taken[column] : &blank_cell};
        full |= (uint64_t)blend_cell(&stroke, &stencil, column, &brush->shades, brush->samples)
                << column;
    }
    *marks = (marks_t){touched | open, full};
}

RASTER_STEP int32_t pixels_to(int32_t sample_column)
{
    return (int32_t)((uint32_t)sample_column / SAMPLE_COLUMNS);
}

static inline void raster_fill(const canvas_t *shared, const outline_t *outline, const ink_t *ink)
{
    /* Copies, which a compiler knows that painting cannot change. */
    const canvas_t canvas = *shared;
    const patch_t patch = outline->patch;
    const int32_t fall = max32(ink->bottom_y - ink->top_y, SUBPIXELS);
    const gradient_t gradient = {ink->top, ink->bottom, ink->top_y - SUBPIXELS / 2, fall,
                                 (256 << GRADIENT_BITS) / fall};
    const bool may_be_solid =
        ink->samples == ALL_SAMPLES && patch.end_column - patch.first_column >= WIDE_COLUMNS;
    brush_t brush;
    brush.samples = ink->samples;
    brush.solid = (run_t){0, 0};
    for (int32_t row = patch.first_row & -BAND_SAMPLE_ROWS; row < patch.end_row;
         row += BAND_SAMPLE_ROWS) {
        brush.band = (size_t)row / BAND_SAMPLE_ROWS;
        brush.crossings = cross_band(outline, row);
        const uint16_t *lefts = brush.crossings.sides[0];
        const uint16_t *rights = brush.crossings.sides[1];
        brush.reach =
            (run_t){pixels_to(least_crossing(lefts)),
                    min32(pixels_to(greatest_crossing(rights) + SAMPLE_COLUMNS - 1), canvas.width)};
        if (may_be_solid)
            brush.solid = (run_t){pixels_to(greatest_crossing(lefts) + SAMPLE_COLUMNS - 1),
                                  pixels_to(least_crossing(rights))};
        brush.shades = shade_band(&gradient, (int32_t)brush.band * BAND_ROWS);
        for (int32_t base = brush.reach.first & -WORD_COLUMNS; base < brush.reach.end;
             base += WORD_COLUMNS)
            paint_word(&canvas, &brush, base);
    }
}

/* Returns where it stopped. Rows go from the bottom up, so it fetches the one above as it goes. */
RASTER_STEP int32_t fill_run(colour_t pixels[], int32_t width, run_t run, colour_t colour)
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
static inline void raster_stripe_row(colour_t pixels[], int32_t width, const stripes_t *stripes)
{
    int32_t filled = 0;
    colour_t colour = stripes->borders[0].colour;
    for (size_t i = 1; i < stripes->count; i++) {
        const border_t *border = &stripes->borders[i];
        const int32_t lean = abs32(border->top_x - border->bottom_x);
        const int32_t breadth = max32(lean, SUBPIXELS) + min32(lean, SUBPIXELS) * 3 / 8;
        const int32_t start = (border->top_x + border->bottom_x - breadth - SUBPIXELS) / 2;
        const int32_t slope = (WHOLE_PIXEL * SUBPIXELS << RAMP_BITS) / breadth;
        filled = fill_run(pixels, width,
                          (run_t){filled, min32((start + breadth) / SUBPIXELS + 1, width)}, colour);
        int32_t x = max32(start, 0) / SUBPIXELS & -CHUNK_PIXELS;
        for (int64_t share = (int64_t)(x * SUBPIXELS - start) * slope / SUBPIXELS; x < filled;
             x += CHUNK_PIXELS, share += (int64_t)CHUNK_PIXELS * slope)
            ramp_chunk(&pixels[x], colour, border->colour, canvas_limit(share), slope);
        colour = border->colour;
    }
    fill_run(pixels, width, (run_t){filled, width}, colour);
}

static inline void raster_lay_over(const picture_t *rows, const canvas_t *canvas, int32_t band)
{
    const picture_t own = *rows;
    const cell_t *colours = &canvas->colours[(size_t)band * canvas->band_cells];
    const cell_t *above = band > 0 ? colours - canvas->band_cells : colours;
    for (int32_t x = 0; x < own.width; x += CHUNK_PIXELS) {
        const uint8_t touched =
            (uint8_t)(marks_at(canvas, (size_t)band, x)->touched >> x % WORD_COLUMNS);
        if (touched == 0)
            continue;
        const cell_t *cells[CHUNK_PIXELS];
#pragma GCC unroll 8
        for (int32_t i = 0; i < CHUNK_PIXELS; i++) {
            const cell_t *const choices[2] = {&blank_cell, &colours[x + i]};
            cells[i] = choices[touched >> i & 1];
            __builtin_prefetch(&above[x + i]);
        }
        lay_cells(&own.pixels[x], (size_t)own.width, cells);
    }
}

#endif
