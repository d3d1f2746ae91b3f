/* Rows of a picture with a depth buffer, for a stunt scene's facets, and how to shade them. */
#ifndef PORTS_PC_MODEL_DEPTH_IMAGE_H
#define PORTS_PC_MODEL_DEPTH_IMAGE_H

#include "ports/pc/model/coverage_canvas.h"

enum {
    SPAN_CHUNK = 16, /* pixels */
    KEPT_ROWS = 2 * BAND_ROWS,
    INV_DEPTH_BITS = 42, /* a depth is stored inverted: 2 to this power, over the distance */
    PLANE_BITS = 12,     /* of fraction, in a plane of inverse depth */
    EDGE_BITS = 16,      /* of fraction, in a column where an edge crosses a row */
    RAY_BITS = 20,
    ANTIALIASED = 1,   /* a spare bit of an inverse depth: the pixel is already antialiased */
    SKY_INV_DEPTH = 0, /* of the plain too, which hides no sprite */
};

/* The texture is the sum of squares of random shade, 25 cm, 2 m and 16 m wide. */
enum { OCTAVES = 3, FINEST_GRAIN_BITS = 12, OCTAVE_BITS = 3 };

/* Haze goes in steps of 2 m, and the sky up to half a focal length. */
enum { HAZE_STEPS = 1024, HAZE_STEP_BITS = 15, SKY_COLOURS = 512, SKY_BITS = RAY_BITS - 10 };
enum { UNSEEN_HAZE = ONE / 128 }; /* a change that is too small to show */

/* Its rows are whole chunks. Only the last KEPT_ROWS of the depth buffer are kept. */
typedef struct {
    colour_t *pixels;
    int32_t *inv_depth;
    int32_t width;
    size_t row_mask; /* for the pixels, which may be kept likewise */
} depth_image_t;

/* A band's rows of a picture, and of its depth buffer if that has anything in it. */
typedef struct {
    const colour_t *pixels;
    const int32_t *inv_depth; /* or NULL */
    size_t width;
} band_rows_t;

/* A value that is linear over the picture, sampled at the middle of each pixel. */
typedef struct {
    int64_t corner, across, down;
} pc_plane_t;

/* What the shading of all facets shares. */
typedef struct {
    pc_plane_t rays[2];  /* the world's X and Z, for each unit of distance */
    uint32_t eye[2];     /* likewise; they may wrap */
    int32_t pixel_angle; /* in 65536ths of a radian */
    colour_t haze;
    ratio_t hazes[HAZE_STEPS];
} pc_ground_view_t;

/* How to colour one facet's pixels. */
typedef struct {
    pc_plane_t inv_depth;
    const uint8_t *grain; /* how dark each octave of the texture can be, in 256ths; or NULL */
    int32_t steepness;    /* the greatest change of inverse depth between neighbours */
    colour_t colour;
    bool is_even; /* all of it is that colour, haze included */
} pc_shading_t;

/* It crosses the middles of the rows from `first` up to `end`, each at `origin + step * row`. */
typedef struct {
    uint32_t origin, step;
    int32_t first, end;
    point2d_t top, bottom;
    bool is_left, is_upper; /* of its facet */
} facet_edge_t;

static inline colour_t *pixel_row(const depth_image_t *image, int32_t y)
{
    return &image->pixels[((size_t)y & image->row_mask) * (size_t)image->width];
}

static inline int32_t *depth_row(const depth_image_t *image, int32_t y)
{
    return &image->inv_depth[(size_t)y % KEPT_ROWS * (size_t)image->width];
}

static inline int64_t pc_plane_at(const pc_plane_t *plane, int32_t x, int32_t y)
{
    return plane->corner + plane->across * x + plane->down * y;
}

/* The first pixel of a row whose middle is at or past an edge. */
static inline int32_t edge_column(const facet_edge_t *edge, int32_t y, int32_t width)
{
    const uint32_t x = edge->origin + edge->step * (uint32_t)y + (1 << (EDGE_BITS - 1)) - 1;
    return clamp32((int32_t)x >> EDGE_BITS, 0, width);
}

static inline ratio_t ground_haze(const pc_ground_view_t *view, length_t z)
{
    return view->hazes[min32(z >> HAZE_STEP_BITS, HAZE_STEPS - 1)];
}

/* How much ground a pixel spans at a distance. */
static inline int64_t shading_footprint(const pc_shading_t *shading, const pc_ground_view_t *view,
                                        length_t z)
{
    const int64_t slope = (int64_t)shading->steepness * z >> (INV_DEPTH_BITS - 16);
    return (slope + view->pixel_angle) * z >> 16;
}

/* Each octave fades to its mean as a pixel comes to span one of its squares. */
static inline uint16_t grain_strength(const uint8_t grain[OCTAVES], uint32_t octave,
                                      int64_t footprint)
{
    const int64_t blur = footprint << 9 >> (FINEST_GRAIN_BITS + octave * OCTAVE_BITS);
    return (uint16_t)(blur < 256 ? grain[octave] * (256 - blur) >> 8 : 0);
}

#endif
