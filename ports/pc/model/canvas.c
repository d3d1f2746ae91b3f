#include "ports/pc/model/canvas.h"

#include "engine/math/fixed.h"

enum {
    WORD_BITS = 64,
    SAMPLES = SAMPLE_ROWS * SAMPLE_COLUMNS,
    COLUMN_SUBPIXELS = SUBPIXELS / SAMPLE_COLUMNS,
    SLOPE_ONE = 1 << 16,
};

static size_t row_words(int32_t width)
{
    return ((size_t)width + WORD_BITS - 1) / WORD_BITS;
}

size_t canvas_bytes(int32_t width, int32_t height)
{
    const size_t row_bytes = 2 * row_words(width) * sizeof(uint64_t) +
                             SAMPLE_ROWS * sizeof(extent_t) + (size_t)width * sizeof(uint32_t);
    return row_bytes * (size_t)height;
}

void canvas_begin(canvas_t *canvas, const picture_t *picture, void *memory)
{
    const size_t height = (size_t)picture->height;
    *canvas =
        (canvas_t){.picture = *picture, .row_words = row_words(picture->width), .touched = memory};
    canvas->full = canvas->touched + canvas->row_words * height;
    canvas->extents = (extent_t *)(canvas->full + canvas->row_words * height);
    canvas->taken = (uint32_t *)(canvas->extents + SAMPLE_ROWS * height);
    for (size_t i = 0; i < 2 * canvas->row_words * height; i++)
        canvas->touched[i] = 0;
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

static uint32_t count_samples(uint32_t samples)
{
    samples -= samples >> 1 & 0x55555555;
    samples = (samples & 0x33333333) + (samples >> 2 & 0x33333333);
    return ((samples + (samples >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

/* One row of the canvas, and what is being painted on it. */
typedef struct {
    colour_t *pixels;
    uint32_t *taken;
    uint64_t *touched, *full;
    colour_t colour;
} brush_t;

/* A pixel always holds the mean of its taken samples, so there is nothing to resolve at the end. */
static inline void paint_pixel(const brush_t *brush, size_t x, uint32_t samples)
{
#define INVERSES(n) ONE / (n), ONE / ((n) + 1), ONE / ((n) + 2), ONE / ((n) + 3)
    static const uint16_t inverses[SAMPLES + 1] = {0,
                                                   INVERSES(1),
                                                   INVERSES(5),
                                                   INVERSES(9),
                                                   INVERSES(13),
                                                   INVERSES(17),
                                                   INVERSES(21),
                                                   INVERSES(25),
                                                   INVERSES(29)};
    const uint64_t bit = UINT64_C(1) << x % WORD_BITS;
    const size_t word = x / WORD_BITS;
    if (brush->touched[word] & bit) {
        const uint32_t fresh = samples & ~brush->taken[x];
        if (fresh == 0)
            return;
        samples |= brush->taken[x];
        brush->pixels[x] =
            colour_mix(brush->pixels[x], brush->colour,
                       (ratio_t)(count_samples(fresh) * inverses[count_samples(samples)]));
    } else {
        brush->touched[word] |= bit;
        brush->pixels[x] = brush->colour;
    }
    if (samples == ALL_SAMPLES)
        brush->full[word] |= bit;
    else
        brush->taken[x] = samples;
}

/* The bits of one word for the pixels from `first` up to `end`. */
static uint64_t word_bits(size_t word, size_t first, size_t end)
{
    const size_t base = word * WORD_BITS;
    const uint64_t from_first = first > base ? UINT64_MAX << (first - base) : UINT64_MAX;
    return end < base + WORD_BITS ? from_first & ((UINT64_C(1) << (end - base)) - 1) : from_first;
}

static size_t lowest_bit(uint64_t bits)
{
    return (size_t)__builtin_ctzll(bits);
}

static void fill_words(uint32_t *words, size_t count, uint32_t value)
{
    size_t i = 0;
    /* In blocks, which compilers turn into vector stores. */
    for (; i + 8 <= count; i += 8) {
        for (size_t k = 0; k < 8; k++)
            words[i + k] = value;
    }
    for (; i < count; i++)
        words[i] = value;
}

static void paint_run(const brush_t *brush, size_t first, size_t end, uint32_t samples)
{
    for (size_t word = first / WORD_BITS; word * WORD_BITS < end; word++) {
        const size_t base = word * WORD_BITS;
        const uint64_t open = word_bits(word, first, end) & ~brush->full[word];
        const uint64_t blank = open & ~brush->touched[word];
        for (uint64_t rest = open & ~blank; rest != 0; rest &= rest - 1)
            paint_pixel(brush, base + lowest_bit(rest), samples);
        for (uint64_t rest = blank; rest != 0;) {
            const size_t start = lowest_bit(rest);
            const uint64_t carried = rest + (UINT64_C(1) << start); /* clears the lowest run */
            const size_t count = (carried != 0 ? lowest_bit(carried) : WORD_BITS) - start;
            fill_words(brush->pixels + base + start, count, brush->colour);
            if (samples != ALL_SAMPLES)
                fill_words(brush->taken + base + start, count, samples);
            rest &= carried;
        }
        brush->touched[word] |= blank;
        brush->full[word] |= samples == ALL_SAMPLES ? blank : 0;
    }
}

/* `columns` are extents in samples. */
static void paint_edge(const brush_t *brush, int32_t first, int32_t end,
                       const extent_t columns[SAMPLE_ROWS], uint32_t allowed)
{
    for (int32_t x = first; x < end; x++) {
        if (brush->full[(size_t)x / WORD_BITS] >> (size_t)x % WORD_BITS & 1)
            continue;
        uint32_t samples = 0;
        for (int32_t row = 0; row < SAMPLE_ROWS; row++) {
            const int32_t left = clamp32(columns[row].left - x * SAMPLE_COLUMNS, 0, SAMPLE_COLUMNS);
            const int32_t right =
                clamp32(columns[row].right - x * SAMPLE_COLUMNS, 0, SAMPLE_COLUMNS);
            samples |= ((UINT32_C(1) << right) - (UINT32_C(1) << left)) << row * SAMPLE_COLUMNS;
        }
        if ((samples & allowed) != 0)
            paint_pixel(brush, (size_t)x, samples & allowed);
    }
}

void canvas_fill_row(const canvas_t *canvas, int32_t y, const extent_t extents[SAMPLE_ROWS],
                     colour_t colour, uint32_t samples)
{
    const int32_t width = canvas->picture.width;
    extent_t columns[SAMPLE_ROWS];
    extent_t outer = {INT32_MAX, 0};
    extent_t inner = {0, INT32_MAX};
    for (int32_t row = 0; row < SAMPLE_ROWS; row++) {
        /* Rows are staggered, so that an upright edge passes through all 32 levels. */
        const int32_t stagger =
            (row * 3 % SAMPLE_ROWS * 2 + 1) * COLUMN_SUBPIXELS / (2 * SAMPLE_ROWS);
        const int32_t left =
            (clamp32(extents[row].left, 0, width * SUBPIXELS) + stagger) / COLUMN_SUBPIXELS;
        const int32_t right =
            (clamp32(extents[row].right, 0, width * SUBPIXELS) + stagger) / COLUMN_SUBPIXELS;
        columns[row] = (extent_t){left, max32(left, right)};
        if (left < right) {
            outer = (extent_t){min32(outer.left, left), max32(outer.right, right)};
            inner = (extent_t){max32(inner.left, left), min32(inner.right, right)};
        } else {
            samples &= ~(UINT32_C(0xFF) << row * SAMPLE_COLUMNS);
        }
    }
    if (samples == 0)
        return;
    const size_t pixels_above = (size_t)y * (size_t)width;
    const size_t words_above = (size_t)y * canvas->row_words;
    const brush_t brush = {canvas->picture.pixels + pixels_above, canvas->taken + pixels_above,
                           canvas->touched + words_above, canvas->full + words_above, colour};
    const int32_t end = (outer.right + SAMPLE_COLUMNS - 1) / SAMPLE_COLUMNS;
    const int32_t run_first = (inner.left + SAMPLE_COLUMNS - 1) / SAMPLE_COLUMNS;
    const int32_t run_end = max32(run_first, inner.right / SAMPLE_COLUMNS);
    paint_edge(&brush, outer.left / SAMPLE_COLUMNS, run_first, columns, samples);
    if (run_first < run_end)
        paint_run(&brush, (size_t)run_first, (size_t)run_end, samples);
    paint_edge(&brush, run_end, end, columns, samples);
}

/* The first row of samples whose middle is at or below `y`, on a canvas with `limit` of them. */
static int32_t sample_row(int32_t y, int32_t limit)
{
    return min32((max32(y, 0) + ROW_SUBPIXELS / 2 - 1) / ROW_SUBPIXELS, limit);
}

static void trace_edge(extent_t extents[], position_t a, position_t b, int32_t row_limit)
{
    /* Always from the top, so that two polygons agree on an edge that they share. */
    const position_t top = a.y < b.y ? a : b;
    const position_t bottom = a.y < b.y ? b : a;
    const int32_t first = sample_row(top.y, row_limit);
    const int32_t end = sample_row(bottom.y, row_limit);
    if (first >= end)
        return;
    const int64_t slope = (int64_t)(bottom.x - top.x) * SLOPE_ONE / (bottom.y - top.y);
    int64_t x =
        (int64_t)top.x * SLOPE_ONE + slope * (first * ROW_SUBPIXELS + ROW_SUBPIXELS / 2 - top.y);
    for (int32_t row = first; row < end; row++, x += slope * ROW_SUBPIXELS) {
        const int32_t crossing = (int32_t)(x / SLOPE_ONE);
        extents[row] =
            (extent_t){min32(extents[row].left, crossing), max32(extents[row].right, crossing)};
    }
}

bool canvas_is_full(const canvas_t *canvas, position_t top_left, position_t bottom_right)
{
    const int32_t width = canvas->picture.width;
    const size_t first = (size_t)clamp32(top_left.x / SUBPIXELS, 0, width);
    const size_t end = (size_t)clamp32((bottom_right.x + SUBPIXELS) / SUBPIXELS, 0, width);
    const int32_t end_y = min32((bottom_right.y + SUBPIXELS) / SUBPIXELS, canvas->picture.height);
    for (int32_t y = max32(top_left.y / SUBPIXELS, 0); y < end_y && first < end; y++) {
        const uint64_t *full = canvas->full + (size_t)y * canvas->row_words;
        for (size_t word = first / WORD_BITS; word * WORD_BITS < end; word++) {
            if ((word_bits(word, first, end) & ~full[word]) != 0)
                return false;
        }
    }
    return true;
}

void canvas_fill_polygon(const canvas_t *canvas, const position_t corners[], int32_t count,
                         const ink_t *ink)
{
    position_t low = corners[0];
    position_t high = corners[0];
    for (int32_t i = 1; i < count; i++) {
        low = (position_t){min32(low.x, corners[i].x), min32(low.y, corners[i].y)};
        high = (position_t){max32(high.x, corners[i].x), max32(high.y, corners[i].y)};
    }
    const int32_t row_limit = sample_row(ink->clip_y, canvas->picture.height * SAMPLE_ROWS);
    const int32_t first_row = sample_row(low.y, row_limit);
    const int32_t end_row = sample_row(high.y, row_limit);
    if (first_row >= end_row || canvas_is_full(canvas, low, high))
        return;
    const int32_t first_y = first_row / SAMPLE_ROWS;
    const int32_t end_y = (end_row + SAMPLE_ROWS - 1) / SAMPLE_ROWS;
    for (int32_t row = first_y * SAMPLE_ROWS; row < end_y * SAMPLE_ROWS; row++)
        canvas->extents[row] = (extent_t){MAX_POSITION, -MAX_POSITION};
    for (int32_t i = 0; i < count; i++)
        trace_edge(canvas->extents, corners[i], corners[i + 1 < count ? i + 1 : 0], row_limit);

    const int32_t fall = max32(ink->bottom_y - ink->top_y, SUBPIXELS);
    const int32_t share_per_subpixel = ONE * SLOPE_ONE / fall;
    for (int32_t y = first_y; y < end_y; y++) {
        const ratio_t share = clamp32(y * SUBPIXELS + SUBPIXELS / 2 - ink->top_y, 0, fall) *
                              share_per_subpixel / SLOPE_ONE;
        canvas_fill_row(canvas, y, &canvas->extents[(size_t)y * SAMPLE_ROWS],
                        colour_mix(ink->top, ink->bottom, share), ink->samples);
    }
}

void canvas_lay_over(const canvas_t *canvas, const picture_t *picture)
{
    for (size_t word = 0; word < canvas->row_words * (size_t)picture->height; word++) {
        const size_t base = word / canvas->row_words * (size_t)picture->width +
                            word % canvas->row_words * WORD_BITS;
        for (uint64_t rest = canvas->touched[word]; rest != 0; rest &= rest - 1) {
            const size_t at = base + lowest_bit(rest);
            const uint32_t samples =
                canvas->full[word] >> lowest_bit(rest) & 1 ? ALL_SAMPLES : canvas->taken[at];
            picture->pixels[at] = colour_mix(picture->pixels[at], canvas->picture.pixels[at],
                                             (ratio_t)count_samples(samples) * (ONE / SAMPLES));
        }
    }
}
