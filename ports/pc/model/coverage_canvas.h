/* What stands in front of the ground and sky, painted from front to back. Each pixel has 32
 * samples, and a shape gets only those that nothing nearer has taken: so edges are smooth,
 * neighbours meet without seams, and what is hidden costs a bit test. A translucent shape takes
 * just some of the samples.
 *
 * Most shapes are small and tall, so the canvas is cut into bands of eight rows, and a band is
 * painted a column at a time. A pixel holds the sum of its taken samples' shares of colour, and in
 * its top byte how much of it they are. */
#ifndef PORTS_PC_MODEL_COVERAGE_CANVAS_H
#define PORTS_PC_MODEL_COVERAGE_CANVAS_H

#include "engine/art/picture_buffer.h"
#include "ports/common/model/geometry.h"

enum {
    SUBPIXELS = 256, /* the unit of positions on a canvas */
    SAMPLE_ROWS = 4,
    SAMPLE_COLUMNS = 8,
    SAMPLES = SAMPLE_ROWS * SAMPLE_COLUMNS,
    ROW_SUBPIXELS = SUBPIXELS / SAMPLE_ROWS,
    MAX_POSITION = 1 << 29,
    BAND_ROWS = 8,
    BAND_SAMPLE_ROWS = BAND_ROWS * SAMPLE_ROWS,
    CHUNK_PIXELS = 8, /* rows of a picture are drawn so many at a time */
    WORD_COLUMNS = 64,
    WHOLE_PIXEL = 128, /* the unit of shares */
    SHARE_SHIFT = 24,
};

#define ALL_SAMPLES UINT32_MAX

/* One column of a band. As samples, each byte of a pixel is one row of them. */
typedef struct {
    uint32_t rows[BAND_ROWS];
} canvas_cell_t;

/* A bit for each of 64 columns of a band: some, or all, of its samples are taken. */
typedef struct {
    uint64_t touched, full;
} canvas_flags_t;

typedef struct {
    int32_t width, bands;
    size_t band_cells, band_words;
    canvas_flags_t *flags;
    canvas_cell_t *colours; /* of touched cells; the rest hold rubbish */
    canvas_cell_t *taken;   /* the samples of cells that are touched but not full */
    colour_t *strip;        /* for a band that a picture has only part of */
} canvas_t;

/* A colour that may change from top to bottom. */
typedef struct {
    colour_t top, bottom;
    int32_t top_y, bottom_y;
    uint32_t samples;
} pc_ink_t;

size_t canvas_bytes(int32_t width, int32_t height);

canvas_t canvas_begin(int32_t width, int32_t height, void *memory);

/* A band's rows of a picture, made up to eight rows of whole chunks. Closing puts them back. */
picture_t canvas_open_band(const canvas_t *canvas, const picture_t *picture, int32_t band);
void canvas_close_band(const picture_t *rows, const picture_t *picture, int32_t band);

static inline canvas_flags_t *canvas_flags_at(const canvas_t *canvas, size_t band, int32_t column)
{
    return &canvas->flags[band * canvas->band_words + (size_t)column / WORD_COLUMNS];
}

uint32_t canvas_pixel(const canvas_t *canvas, int32_t x, int32_t y);

/* How many of a pixel's samples are taken. */
static inline int32_t canvas_coverage(uint32_t pixel)
{
    return (int32_t)(pixel >> SHARE_SHIFT) / (WHOLE_PIXEL / SAMPLES);
}

/* The samples that give an opacity. Those of one grain are nested, and so do not add up. */
uint32_t canvas_samples(ratio_t opacity, int32_t grain);

static inline int32_t canvas_limit(int64_t position)
{
    if (position < -MAX_POSITION)
        return -MAX_POSITION;
    return position > MAX_POSITION ? MAX_POSITION : (int32_t)position;
}

#endif
