/* The body of a toolkit. A file includes it once, and defines the steps that it declares; they are
 * then compiled into these loops with that file's instructions. */
#ifndef PORTS_PC_MODEL_RASTER_H
#define PORTS_PC_MODEL_RASTER_H

#include "ports/pc/model/toolkit.h"

#define RASTER_STEP static inline __attribute__((always_inline, unused))

enum {
    COLUMN_SUBPIXELS = SUBPIXELS / SAMPLE_COLUMNS,
    CHUNK_COLUMNS = CHUNK_PIXELS * SAMPLE_COLUMNS,
    CHUNK_SUBPIXELS = CHUNK_PIXELS * SUBPIXELS,
    TRACE_BITS = 8, /* of fraction, in a subpixel along an edge */
    TRACE_COLUMN_BITS = 5 + TRACE_BITS,
    TRACE_REACH = 1 << 22, /* edges within this are traced in 32 bits */
    NARROW_CHUNKS = 2,
};

/* Rows are staggered, so that an upright edge passes through all 32 levels. */
static const int32_t staggers[SAMPLE_ROWS + 8] = {4, 28, 20, 12, 4, 28, 20, 12, 4, 28, 20, 12};

/* Of a row of pixels, in columns of samples: what a shape reaches, and what it covers wholly. */
typedef struct {
    uint32_t first, inner_first, inner_end, end;
} reach_t;

/* Stores the columns of `count` rows, and perhaps of 7 more. `stagger` is the first row's. */
RASTER_STEP void trace_columns(uint16_t columns[], int32_t count, int32_t x, int32_t step,
                               const int32_t stagger[8]);

/* `a` and `b` are where a shape crosses each of the pixels' rows of samples, in either order. */
RASTER_STEP reach_t measure_row(const uint16_t a[SAMPLE_ROWS], const uint16_t b[SAMPLE_ROWS]);

/* Paints those of `samples` that are between `a` and `b`, and free. The chunk starts at `column`.
 * What it has so far is read from `old_pixels` and `old_taken`. Returns whether it is now full. */
RASTER_STEP bool blend_chunk(colour_t pixels[], uint32_t taken[], const colour_t old_pixels[],
                             const uint32_t old_taken[], const uint16_t a[SAMPLE_ROWS],
                             const uint16_t b[SAMPLE_ROWS], uint32_t column, uint32_t samples,
                             colour_t colour);

RASTER_STEP void fill_chunk(uint32_t words[], uint32_t value);

RASTER_STEP uint16_t column_of(int64_t x, int32_t stagger)
{
    const int64_t column = (x + (stagger << TRACE_BITS)) / (1 << TRACE_COLUMN_BITS);
    return (uint16_t)(column < 0 ? 0 : (column > UINT16_MAX ? UINT16_MAX : column));
}

/* The first row of samples whose middle is at or below `y`, on a canvas with `limit` of them. */
RASTER_STEP int32_t sample_row(int32_t y, int32_t limit)
{
    return min32((int32_t)(((uint32_t)max32(y, 0) + ROW_SUBPIXELS / 2 - 1) / ROW_SUBPIXELS), limit);
}

/* Of one word, the bits of the chunks from `first` up to `end`, of which it must have some. */
RASTER_STEP uint64_t chunk_bits(uint32_t word, uint32_t first, uint32_t end)
{
    const uint32_t base = word * WORD_CHUNKS;
    return UINT64_MAX << (first > base ? first - base : 0) &
           UINT64_MAX >> (end < base + WORD_CHUNKS ? base + WORD_CHUNKS - end : 0);
}

/* The rows of samples and the chunks that a box has on the canvas. */
typedef struct {
    int32_t first_row, end_row;
    uint32_t first_chunk, end_chunk;
} patch_t;

RASTER_STEP patch_t patch_of(const canvas_t *canvas, const box_t *box, int32_t clip_y)
{
    const int32_t limit = sample_row(clip_y, canvas->picture.height * SAMPLE_ROWS);
    const int32_t width = canvas->picture.width * SUBPIXELS;
    return (patch_t){sample_row(box->low.y, limit), sample_row(box->high.y, limit),
                     (uint32_t)clamp32(box->low.x, 0, width) / CHUNK_SUBPIXELS,
                     ((uint32_t)clamp32(box->high.x, 0, width) + CHUNK_SUBPIXELS - 1) /
                         CHUNK_SUBPIXELS};
}

static inline bool raster_has_room(const canvas_t *canvas, const box_t *box, int32_t clip_y)
{
    const patch_t patch = patch_of(canvas, box, clip_y);
    if (patch.first_row >= patch.end_row || patch.first_chunk >= patch.end_chunk)
        return false;
    for (uint32_t word = patch.first_chunk / WORD_CHUNKS; word * WORD_CHUNKS < patch.end_chunk;
         word++) {
        const uint64_t bits = chunk_bits(word, patch.first_chunk, patch.end_chunk);
        for (size_t y = (size_t)patch.first_row / SAMPLE_ROWS;
             y * SAMPLE_ROWS < (size_t)patch.end_row; y++) {
            if ((bits & ~canvas->marks[y * canvas->row_words + word].full) != 0)
                return true;
        }
    }
    return false;
}

/* One row of pixels, and what is being painted on it. */
typedef struct {
    colour_t *pixels;
    uint32_t *taken;
    chunk_bits_t *marks;
    const uint16_t *a, *b;
    uint32_t samples;
    colour_t colour;
} brush_t;

RASTER_STEP brush_t brush_for(const canvas_t *canvas, size_t y, uint32_t samples, colour_t colour)
{
    return (brush_t){&canvas->picture.pixels[y * (size_t)canvas->picture.width],
                     canvas_taken(canvas, 0, y),
                     &canvas->marks[y * canvas->row_words],
                     &canvas->sides[0][y * SAMPLE_ROWS],
                     &canvas->sides[1][y * SAMPLE_ROWS],
                     samples,
                     colour};
}

/* Returns the chunk's bit if it is now full. One that is not touched yet holds rubbish. */
RASTER_STEP uint64_t paint_chunk(const brush_t *brush, size_t chunk, uint64_t touched)
{
    static const uint32_t blank[CHUNK_PIXELS];
    const bool is_touched = touched >> chunk % WORD_CHUNKS & 1;
    colour_t *pixels = &brush->pixels[chunk * CHUNK_PIXELS];
    uint32_t *taken = &brush->taken[chunk * TILE_ROWS * CHUNK_PIXELS];
    return (uint64_t)blend_chunk(pixels, taken, is_touched ? pixels : blank,
                                 is_touched ? taken : blank, brush->a, brush->b,
                                 (uint32_t)chunk * CHUNK_COLUMNS, brush->samples, brush->colour)
           << chunk % WORD_CHUNKS;
}

RASTER_STEP void paint_row(const brush_t *brush, uint32_t row_chunks)
{
    const reach_t reach = measure_row(brush->a, brush->b);
    const uint32_t first = reach.first / CHUNK_COLUMNS;
    const uint32_t end = (uint32_t)min32((int32_t)((reach.end + CHUNK_COLUMNS - 1) / CHUNK_COLUMNS),
                                         (int32_t)row_chunks);
    const uint32_t inner_first = (reach.inner_first + CHUNK_COLUMNS - 1) / CHUNK_COLUMNS;
    const uint32_t inner_end = brush->samples == ALL_SAMPLES ? reach.inner_end / CHUNK_COLUMNS : 0;
    for (uint32_t word = first / WORD_CHUNKS; word * WORD_CHUNKS < end; word++) {
        const uint32_t base = word * WORD_CHUNKS;
        const chunk_bits_t marks = brush->marks[word];
        const uint64_t open = chunk_bits(word, first, end) & ~marks.full;
        const bool has_inner = (inner_first < base + WORD_CHUNKS) & (inner_end > base);
        const uint64_t solid =
            has_inner ? chunk_bits(word, inner_first, inner_end) & open & ~marks.touched : 0;
        uint64_t full = marks.full | solid;
        for (uint64_t rest = open & ~solid; rest != 0; rest &= rest - 1)
            full |= paint_chunk(brush, base + (uint32_t)__builtin_ctzll(rest), marks.touched);
        for (uint64_t rest = solid; rest != 0; rest &= rest - 1)
            fill_chunk(
                &brush->pixels[(size_t)(base + (uint32_t)__builtin_ctzll(rest)) * CHUNK_PIXELS],
                brush->colour);
        brush->marks[word] = (chunk_bits_t){marks.touched | open, full};
    }
}

static inline void raster_fill_row(const canvas_t *canvas, int32_t y,
                                   const extent_t extents[SAMPLE_ROWS], colour_t colour)
{
    uint16_t sides[2][SAMPLE_ROWS];
    for (size_t row = 0; row < SAMPLE_ROWS; row++) {
        const int32_t most = UINT16_MAX * COLUMN_SUBPIXELS;
        sides[0][row] = (uint16_t)((uint32_t)clamp32(extents[row].left + staggers[row], 0, most) /
                                   COLUMN_SUBPIXELS);
        sides[1][row] =
            (uint16_t)((uint32_t)clamp32(
                           max32(extents[row].left, extents[row].right) + staggers[row], 0, most) /
                       COLUMN_SUBPIXELS);
    }
    brush_t brush = brush_for(canvas, (size_t)y, ALL_SAMPLES, colour);
    brush.a = sides[0];
    brush.b = sides[1];
    paint_row(&brush, (uint32_t)canvas->row_chunks);
}

/* Goes down one side from the top corner. Each edge is traced from its own top, so that two
 * polygons agree on one that they share. */
RASTER_STEP void trace_side(uint16_t columns[], const position_t corners[], int32_t count,
                            int32_t top, int32_t way, const patch_t *patch)
{
    position_t from = corners[top];
    for (int32_t row = patch->first_row, next = top; row < patch->end_row;) {
        next += way;
        next = next < 0 ? count - 1 : (next == count ? 0 : next);
        const position_t to = corners[next];
        const int32_t end = sample_row(to.y, patch->end_row);
        if (end > row) {
            const int64_t step =
                (int64_t)(to.x - from.x) * (ROW_SUBPIXELS << TRACE_BITS) / (to.y - from.y);
            int64_t x = (int64_t)from.x * (1 << TRACE_BITS) +
                        step * (row * ROW_SUBPIXELS + ROW_SUBPIXELS / 2 - from.y) / ROW_SUBPIXELS;
            if ((abs32(from.x) | abs32(to.x)) < TRACE_REACH) {
                trace_columns(&columns[row], end - row, (int32_t)x, (int32_t)step,
                              &staggers[(uint32_t)row % SAMPLE_ROWS]);
            } else {
                for (; row < end; row++, x += step)
                    columns[row] = column_of(x, staggers[row % SAMPLE_ROWS]);
            }
            row = end;
        }
        from = to;
    }
}

/* Rows of samples that it misses, in its first and last rows of pixels, cross it nowhere. */
RASTER_STEP void trace_polygon(const canvas_t *canvas, const position_t corners[], int32_t count,
                               const box_t *box, const patch_t *patch)
{
    int32_t top = 0;
    for (int32_t i = 1; i < count; i++)
        top = corners[i].y == box->low.y ? i : top;
    const uint16_t nowhere = column_of((int64_t)corners[top].x * (1 << TRACE_BITS), 0);
    for (size_t side = 0; side < 2; side++) {
        for (int32_t i = 0; i < SAMPLE_ROWS; i++)
            canvas->sides[side][(patch->first_row & -SAMPLE_ROWS) + i] = nowhere;
        trace_side(canvas->sides[side], corners, count, top, 2 * (int32_t)side - 1, patch);
    }
    const uint16_t last = canvas->sides[0][patch->end_row - 1];
    for (int32_t i = 0; i < SAMPLE_ROWS; i++)
        canvas->sides[0][patch->end_row + i] = canvas->sides[1][patch->end_row + i] = last;
}

RASTER_STEP colour_t ink_at(const ink_t *ink, size_t y, int32_t fall, int32_t share_per_subpixel)
{
    const int32_t down = clamp32((int32_t)y * SUBPIXELS + SUBPIXELS / 2 - ink->top_y, 0, fall);
    return colour_mix(ink->top, ink->bottom,
                      (ratio_t)((uint32_t)(down * share_per_subpixel) >> 16));
}

static inline void raster_fill_polygon(const canvas_t *shared, const position_t corners[],
                                       int32_t count, const box_t *box, const ink_t *ink)
{
    /* Copies, which a compiler knows that painting cannot change. */
    const canvas_t canvas = *shared;
    const ink_t own = *ink;
    const patch_t patch = patch_of(&canvas, box, own.clip_y);
    const size_t first_y = (size_t)patch.first_row / SAMPLE_ROWS;
    const size_t end_y = ((size_t)patch.end_row + SAMPLE_ROWS - 1) / SAMPLE_ROWS;
    const int32_t fall = max32(own.bottom_y - own.top_y, SUBPIXELS);
    const int32_t share_per_subpixel = (ONE << 16) / fall;
    trace_polygon(&canvas, corners, count, box, &patch);
    for (size_t band = first_y; band < end_y; band += own.steady_rows) {
        const size_t end = band + own.steady_rows < end_y ? band + own.steady_rows : end_y;
        const colour_t colour = ink_at(&own, (band + end) / 2, fall, share_per_subpixel);
        if (patch.end_chunk - patch.first_chunk > NARROW_CHUNKS) {
            for (size_t y = band; y < end; y++) {
                const brush_t brush = brush_for(&canvas, y, own.samples, colour);
                paint_row(&brush, (uint32_t)canvas.row_chunks);
            }
            continue;
        }
        /* For a narrow one, finding where each row begins and ends costs more than it saves. */
        for (size_t chunk = patch.first_chunk; chunk < patch.end_chunk; chunk++) {
            const uint64_t bit = UINT64_C(1) << chunk % WORD_CHUNKS;
            for (size_t y = band; y < end; y++) {
                const brush_t brush = brush_for(&canvas, y, own.samples, colour);
                chunk_bits_t *marks = &brush.marks[chunk / WORD_CHUNKS];
                if (!(marks->full & bit))
                    *marks =
                        (chunk_bits_t){marks->touched | bit,
                                       marks->full | paint_chunk(&brush, chunk, marks->touched)};
            }
        }
    }
}

#endif
