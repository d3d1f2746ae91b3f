/* A picture with a depth buffer, in which a stunt track's facets are drawn. */
#ifndef PORTS_PC_MODEL_DEPTH_H
#define PORTS_PC_MODEL_DEPTH_H

#include "ports/pc/model/canvas.h"

enum {
    SPAN_CHUNK = 16,    /* pixels */
    NEARNESS_BITS = 42, /* a depth is kept as its nearness: 2 to this power, over the distance */
    SLANT_BITS = 12,    /* of fraction, in a slant of nearness */
    RAY_BITS = 20,
    OCTAVES = 3,
    SMOOTHED = 1, /* a spare bit of a nearness: the pixel has been blended across an edge */
    SKY_NEARNESS = 0,
};

/* Its rows are whole chunks. */
typedef struct {
    colour_t *pixels;
    int32_t *nearness;
    int32_t width, height;
} depth_image_t;

/* Rows of a picture, few enough to stay in a processor's cache while they are drawn. */
typedef struct {
    int32_t top, end;
} strip_t;

/* A value that changes evenly over the picture, as it is at the middle of each pixel. */
typedef struct {
    int64_t corner, across, down;
} slant_t;

static inline int64_t slant_at(const slant_t *slant, int32_t x, int32_t y)
{
    return slant->corner + slant->across * x + slant->down * y;
}

/* How to colour one facet's pixels. */
typedef struct {
    slant_t nearness;
    int32_t steepness;   /* the most that the nearness changes from one pixel to the next */
    const slant_t *rays; /* the world's X and Z, for each unit of distance */
    uint32_t eye[2];     /* likewise; they may wrap */
    colour_t colour, haze;
    const ratio_t *hazes; /* for each step of distance */
    int32_t pixel_angle;  /* in 65536ths of a radian */
    const uint8_t *grain; /* how dark each octave of the texture can be, in 256ths; or NULL */
} shading_t;

/* Haze goes in steps of 2 m, and the sky up to half a focal length. */
enum { HAZE_STEPS = 1024, HAZE_STEP_BITS = 15, SKY_COLOURS = 512, SKY_BITS = RAY_BITS - 10 };

#endif
