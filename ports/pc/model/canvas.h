/* A picture that is painted from front to back. Each pixel has 32 samples, and a shape gets only
 * those that nothing nearer has taken: so edges are smooth, neighbours meet without seams, and a
 * hidden pixel costs one bit test. A translucent shape takes just some of the samples. */
#ifndef PORTS_PC_MODEL_CANVAS_H
#define PORTS_PC_MODEL_CANVAS_H

#include "engine/art/picture.h"

enum {
    SUBPIXELS = 256, /* the unit of positions on a canvas */
    SAMPLE_ROWS = 4,
    SAMPLE_COLUMNS = 8,
    ROW_SUBPIXELS = SUBPIXELS / SAMPLE_ROWS,
    MAX_POSITION = 1 << 29,
};

#define ALL_SAMPLES UINT32_MAX

typedef struct {
    int32_t x, y;
} position_t;

/* Where a shape crosses one row of samples, in subpixels. It is absent unless left < right. */
typedef struct {
    int32_t left, right;
} extent_t;

typedef struct {
    picture_t picture;
    size_t row_words;
    uint64_t *touched, *full; /* a bit for each pixel: some, or all, of its samples are taken */
    uint32_t *taken;          /* the samples of each pixel that is touched but not full */
    extent_t *extents;        /* one for each row of samples */
} canvas_t;

/* A colour that may change from top to bottom. */
typedef struct {
    colour_t top, bottom;
    int32_t top_y, bottom_y;
    int32_t clip_y; /* nothing is painted below this */
    uint32_t samples;
} ink_t;

size_t canvas_bytes(int32_t width, int32_t height);
void canvas_begin(canvas_t *canvas, const picture_t *picture, void *memory);

/* The samples that give an opacity. Those of one grain are nested, and so do not add up. */
uint32_t canvas_samples(ratio_t opacity, int32_t grain);

void canvas_fill_row(const canvas_t *canvas, int32_t y, const extent_t extents[SAMPLE_ROWS],
                     colour_t colour, uint32_t samples);

/* The corners, in either order, must make a convex shape. */
void canvas_fill_polygon(const canvas_t *canvas, const position_t corners[], int32_t count,
                         const ink_t *ink);

/* Blends what has been painted, as far as its samples go, over a picture of the same size. */
void canvas_lay_over(const canvas_t *canvas, const picture_t *picture);

/* Whether every sample is taken between two corners. */
bool canvas_is_full(const canvas_t *canvas, position_t top_left, position_t bottom_right);

static inline int32_t canvas_limit(int64_t position)
{
    if (position < -MAX_POSITION)
        return -MAX_POSITION;
    return position > MAX_POSITION ? MAX_POSITION : (int32_t)position;
}

#endif
