/* One band of eight rows of what stands in front of the ground and sky, painted from front to back.
 * Each pixel has 32 samples, and a shape gets only those that nothing nearer has taken: so edges
 * are smooth, neighbours meet without seams, and what is hidden costs a bit test. A translucent
 * shape takes just some of the samples.
 *
 * Most shapes are small and tall, so a band is painted a column at a time. A pixel holds the sum of
 * its shares of colour, and in its top byte how much of it they are. An image adds shares but takes
 * no samples, and a shape behind it gets at most the share that is left. */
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
    CANVAS_COLUMNS = 4096,
    WHOLE_PIXEL = 128, /* the unit of shares */
    SHARE_SHIFT = 24,
};

#define ALL_SAMPLES UINT32_MAX

/* One column of a band. As samples, each byte of a pixel is one row of them. */
typedef struct {
    uint32_t rows[BAND_ROWS];
} canvas_cell_t;

/* A bit for each of 64 columns. */
typedef struct {
    uint64_t touched; /* it has some colour */
    uint64_t imaged;  /* some of which an image gave */
    uint64_t full;    /* nothing more can show */
    uint64_t masked;  /* because the depth buffer hides it */
} canvas_flags_t;

/* It begins zeroed, and whatever reads a band's colours zeroes it again. It is fastest if it
 * starts a line of the cache. */
typedef struct {
    canvas_cell_t colours[CANVAS_COLUMNS];
    /* Between the two, so that a column's colours and samples are not a whole page apart. */
    canvas_flags_t flags[CANVAS_COLUMNS / WORD_COLUMNS];
    canvas_cell_t taken[CANVAS_COLUMNS];
} canvas_t;

/* A colour that may change from top to bottom. */
typedef struct {
    colour_t top, bottom;
    int32_t top_y, bottom_y;
    uint32_t samples;
} pc_ink_t;

/* A canvas's pixels, a column after another, with a band of blank ones before and after each. */
typedef struct {
    const uint32_t *texels; /* the top left one */
    int32_t width, height, stride;
} pc_image_t;

static inline int32_t units_for(int32_t count, int32_t unit)
{
    return (count + unit - 1) / unit;
}

static inline uint32_t image_texel(const pc_image_t *image, int32_t x, int32_t y)
{
    return image->texels[x * image->stride + y];
}

/* How many samples' worth of a pixel is covered. */
static inline int32_t canvas_coverage(uint32_t pixel)
{
    return (int32_t)(pixel >> SHARE_SHIFT) / (WHOLE_PIXEL / SAMPLES);
}

/* The samples that give an opacity. Those of one grain are nested, and so do not add up. */
uint32_t canvas_samples(ratio_t opacity, int32_t grain);

/* How many texels an image of this size needs, with its blank ones; and the image in them. */
size_t image_texel_count(int32_t width, int32_t height);
pc_image_t image_in(const uint32_t texels[], int32_t width, int32_t height);

static inline int32_t canvas_limit(int64_t position)
{
    if (position < -MAX_POSITION)
        return -MAX_POSITION;
    return position > MAX_POSITION ? MAX_POSITION : (int32_t)position;
}

#endif
