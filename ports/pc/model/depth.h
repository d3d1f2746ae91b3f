/* A picture with a depth buffer, in which a stunt track's facets are drawn. */
#ifndef PORTS_PC_MODEL_DEPTH_H
#define PORTS_PC_MODEL_DEPTH_H

#include "ports/pc/model/canvas.h"

enum {
    SPAN_CHUNK = 16,     /* pixels */
    INV_DEPTH_BITS = 42, /* a depth is stored inverted: 2 to this power, over the distance */
    PLANE_BITS = 12,     /* of fraction, in a plane of inverse depth */
    RAY_BITS = 20,
    OCTAVES = 3,
    ANTIALIASED = 1, /* a spare bit of an inverse depth: the pixel is already antialiased */
    SKY_INV_DEPTH = 0,
};

/* Its rows are whole chunks. */
typedef struct {
    colour_t *pixels;
    int32_t *inv_depth;
    int32_t width, height;
} depth_image_t;

/* Rows of a picture, few enough to stay in a processor's cache while they are drawn. */
typedef struct {
    int32_t top, end;
} pc_strip_t;

/* A value that is linear over the picture, sampled at the middle of each pixel. */
typedef struct {
    int64_t corner, across, down;
} pc_plane_t;

static inline int64_t pc_plane_at(const pc_plane_t *plane, int32_t x, int32_t y)
{
    return plane->corner + plane->across * x + plane->down * y;
}

/* How to colour one facet's pixels. */
typedef struct {
    pc_plane_t inv_depth;
    int32_t steepness;      /* the greatest change of inverse depth between neighbours */
    const pc_plane_t *rays; /* the world's X and Z, for each unit of distance */
    uint32_t eye[2];        /* likewise; they may wrap */
    colour_t colour, haze;
    const ratio_t *hazes; /* for each step of distance */
    int32_t pixel_angle;  /* in 65536ths of a radian */
    const uint8_t *grain; /* how dark each octave of the texture can be, in 256ths; or NULL */
} pc_shading_t;

/* Haze goes in steps of 2 m, and the sky up to half a focal length. */
enum { HAZE_STEPS = 1024, HAZE_STEP_BITS = 15, SKY_COLOURS = 512, SKY_BITS = RAY_BITS - 10 };

#endif
