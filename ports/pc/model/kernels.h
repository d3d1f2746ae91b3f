/* The inner loops of the PC model. There is a set in plain C, and others in a processor's vector
 * instructions, and all give the same bits. */
#ifndef PORTS_PC_MODEL_KERNELS_H
#define PORTS_PC_MODEL_KERNELS_H

#include "ports/pc/model/coverage_canvas.h"
#include "ports/pc/model/pc.h"

enum {
    NEAR_PLANE = METRE / 4,
    SCALE_ONE = 1 << 20,
    TRACE_REACH = 1 << 21, /* edges within this are traced in 32 bits */
    MAX_EDGES = 2 * MAX_FACE_CORNERS + 4,
    MAX_BORDERS = 64,
};

/* From a mesh's space to the canvas. */
typedef struct {
    int64_t matrix[3][4]; /* gives ONE for each length unit from the camera */
    point2d_t centre;     /* where straight ahead is */
    int32_t focal_length; /* in subpixels */
} pc_projection_t;

/* The box around some positions. */
typedef struct {
    point2d_t low, high;
} pc_box_t;

/* The rows of samples and the columns of pixels that a box has on the canvas. */
typedef struct {
    int32_t first_row, end_row;
    int32_t first_column, end_column;
} pc_patch_t;

/* A convex shape whose corners, in either order, are some of these positions. */
typedef struct {
    const point2d_t *positions; /* within TRACE_REACH */
    const uint16_t *corners;
    int32_t count;
    int32_t clip_y; /* nothing is painted below this */
} pc_shape_t;

/* A shape's edges. One crosses the rows of samples from `first` up to `end`, each at
 * `origin + step * row`. They are in fours, made up with edges that cross none. */
typedef struct {
    pc_patch_t patch;
    int32_t count;
    uint32_t origins[MAX_EDGES], steps[MAX_EDGES];
    int32_t firsts[MAX_EDGES], ends[MAX_EDGES];
} pc_edges_t;

/* Where a row of pixels changes colour: at its top edge, and at its bottom one. */
typedef struct {
    int32_t top_x, bottom_x; /* within TRACE_REACH */
    colour_t colour;
} pc_border_t;

/* A whole row, from left to right. The first border is off its left end. */
typedef struct {
    size_t count;
    pc_border_t borders[MAX_BORDERS];
} pc_stripes_t;

enum {
    SPAN_CHUNK = 16,     /* pixels */
    INV_DEPTH_BITS = 42, /* a depth is stored inverted: 2 to this power, over the distance */
    PLANE_BITS = 12,     /* of fraction, in a plane of inverse depth */
    RAY_BITS = 20,
    OCTAVES = 3,
    ANTIALIASED = 1, /* a spare bit of an inverse depth: the pixel is already antialiased */
    SKY_INV_DEPTH = 0,
};

/* A picture with a depth buffer, for a stunt track's facets. Its rows are whole chunks. */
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

struct pc_kernels {
    /* Finds each vertex's position, and grows a box around them. One that is too near is taken to
     * be on the near plane. Returns the least distance ahead. */
    length_t (*project)(point2d_t positions[], pc_box_t *box, const pc_projection_t *projection,
                        const mesh_vertex_t vertices[], size_t count);

    /* Whether any cell of a box, above `clip_y`, has free samples. */
    bool (*has_free_samples)(const canvas_t *canvas, const pc_box_t *box, int32_t clip_y);

    /* Returns false, with no edges, if the shape's box has no free samples. */
    bool (*trace)(pc_edges_t *edges, const canvas_t *canvas, const pc_shape_t *shape);
    void (*fill)(const canvas_t *canvas, const pc_edges_t *edges, const pc_ink_t *ink);

    /* These two draw in the rows that canvas_open_band gives. */
    void (*stripe_row)(colour_t pixels[], int32_t width, const pc_stripes_t *stripes);
    void (*composite)(const picture_t *rows, const canvas_t *canvas, int32_t band);

    /* depth_kernels.h describes these. */
    void (*shade_span)(const depth_image_t *image, const pc_shading_t *shading, int32_t y,
                       int32_t first, int32_t end);
    void (*shade_sky)(const depth_image_t *image, const colour_t table[SKY_COLOURS],
                      const pc_plane_t *elevation, int32_t y, int32_t first, int32_t end);
    canvas_flags_t (*find_nearer)(const int32_t *inv_depth, size_t width, int32_t limit);
};

#define PC_EMPTY_BOX ((pc_box_t){{MAX_POSITION, MAX_POSITION}, {-MAX_POSITION, -MAX_POSITION}})

length_t scalar_project(point2d_t positions[], pc_box_t *box, const pc_projection_t *projection,
                        const mesh_vertex_t vertices[], size_t count);

/* Subpixels for each length unit at a distance, in 1/SCALE_ONE. */
static inline int64_t projection_scale(const pc_projection_t *projection, length_t z)
{
    return (int64_t)projection->focal_length * SCALE_ONE / z;
}

static inline point2d_t projection_place(const pc_projection_t *projection, length_t x, length_t y,
                                         length_t z)
{
    const int64_t scale = projection_scale(projection, z);
    return (point2d_t){canvas_limit(projection->centre.x + x * scale / SCALE_ONE),
                       canvas_limit(projection->centre.y - y * scale / SCALE_ONE)};
}

static inline void pc_box_grow(pc_box_t *box, point2d_t position)
{
    *box = (pc_box_t){{min32(box->low.x, position.x), min32(box->low.y, position.y)},
                      {max32(box->high.x, position.x), max32(box->high.y, position.y)}};
}

#endif
