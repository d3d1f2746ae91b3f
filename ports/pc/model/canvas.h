/* A picture that is painted from front to back. Each pixel has 32 samples, and a shape gets only
 * those that nothing nearer has taken: so edges are smooth, neighbours meet without seams, and what
 * is hidden costs a bit test. A translucent shape takes just some of the samples.
 *
 * Pixels are painted in chunks of eight along a row. Each holds the sum of its taken samples'
 * shares of colour, so there is nothing to resolve at the end. */
#ifndef PORTS_PC_MODEL_CANVAS_H
#define PORTS_PC_MODEL_CANVAS_H

#include "engine/art/picture.h"

enum {
    SUBPIXELS = 256, /* the unit of positions on a canvas */
    SAMPLE_ROWS = 4,
    SAMPLE_COLUMNS = 8,
    SAMPLES = SAMPLE_ROWS * SAMPLE_COLUMNS,
    ROW_SUBPIXELS = SUBPIXELS / SAMPLE_ROWS,
    MAX_POSITION = 1 << 29,
    CHUNK_PIXELS = 8,
    WORD_CHUNKS = 64,
    TILE_ROWS = 8,
};

#define ALL_SAMPLES UINT32_MAX

typedef struct {
    int32_t x, y;
} position_t;

/* Where a shape crosses one row of samples, in subpixels. It is absent unless left < right. */
typedef struct {
    int32_t left, right;
} extent_t;

/* A bit for each of 64 chunks: some, or all, of its samples are taken. */
typedef struct {
    uint64_t touched, full;
} chunk_bits_t;

typedef struct {
    picture_t picture; /* a whole number of chunks wide */
    size_t row_chunks, row_words;
    chunk_bits_t *marks;
    uint32_t *taken;    /* the samples of chunks that are touched but not full */
    uint16_t *sides[2]; /* the columns of samples at which a polygon crosses each row of them */
} canvas_t;

/* A colour that may change from top to bottom. */
typedef struct {
    colour_t top, bottom;
    int32_t top_y, bottom_y;
    int32_t clip_y; /* nothing is painted below this */
    uint32_t samples;
    size_t steady_rows; /* of pixels, which may have one colour; at least 1 */
} ink_t;

/* So many rows that a change of this many levels, from top to bottom, goes a level at a time. */
static inline size_t ink_steady_rows(const ink_t *ink, int32_t levels)
{
    const int32_t rows = (ink->bottom_y - ink->top_y) / SUBPIXELS / levels;
    return rows > 1 ? (size_t)rows : 1;
}

size_t canvas_bytes(int32_t width, int32_t height);

/* It paints in its own memory, unless the picture has pixels and is a whole number of chunks wide.
 */
void canvas_begin(canvas_t *canvas, const picture_t *picture, void *memory);

/* Leaves a canvas that is full in the picture that it began with. */
void canvas_finish(const canvas_t *canvas, const picture_t *picture);

/* Blends what has been painted, as far as its samples go, over a picture of the same size. */
void canvas_lay_over(const canvas_t *canvas, const picture_t *picture);

/* How many of a pixel's samples are taken. */
int32_t canvas_coverage(const canvas_t *canvas, int32_t x, int32_t y);

/* The samples that give an opacity. Those of one grain are nested, and so do not add up. */
uint32_t canvas_samples(ratio_t opacity, int32_t grain);

/* Chunks that are one above another are together, since shapes are painted down the picture. */
static inline uint32_t *canvas_taken(const canvas_t *canvas, size_t chunk, size_t y)
{
    return &canvas
                ->taken[((y / TILE_ROWS * canvas->row_chunks + chunk) * TILE_ROWS + y % TILE_ROWS) *
                        CHUNK_PIXELS];
}

static inline int32_t canvas_limit(int64_t position)
{
    if (position < -MAX_POSITION)
        return -MAX_POSITION;
    return position > MAX_POSITION ? MAX_POSITION : (int32_t)position;
}

#endif
