/* The inner loops of the PC model. There is a set in plain C, and others in a processor's vector
 * instructions, and all give the same bits. */
#ifndef PORTS_PC_MODEL_KERNELS_H
#define PORTS_PC_MODEL_KERNELS_H

#include "engine/art/mesh.h"
#include "engine/math/fixed.h"
#include "ports/pc/model/depth.h"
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
    pc_point_t centre;    /* where straight ahead is */
    int32_t focal_length; /* in subpixels */
} pc_projection_t;

/* The box around some positions. */
typedef struct {
    pc_point_t low, high;
} pc_box_t;

/* The rows of samples and the columns of pixels that a box has on the canvas. */
typedef struct {
    int32_t first_row, end_row;
    int32_t first_column, end_column;
} pc_patch_t;

/* A convex shape whose corners, in either order, are some of these positions. */
typedef struct {
    const pc_point_t *positions; /* within TRACE_REACH */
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

struct pc_kernels {
    /* Finds each vertex's position, and grows a box around them. One that is too near is taken to
     * be on the near plane. Returns the least distance ahead. */
    length_t (*project)(pc_point_t positions[], pc_box_t *box, const pc_projection_t *projection,
                        const mesh_vertex_t vertices[], size_t count);

    /* Whether any cell of a box, above `clip_y`, has free samples. */
    bool (*has_free_samples)(const canvas_t *canvas, const pc_box_t *box, int32_t clip_y);

    /* Returns false, with no edges, if the shape's box has no free samples. */
    bool (*trace)(pc_edges_t *edges, const canvas_t *canvas, const pc_shape_t *shape);
    void (*fill)(const canvas_t *canvas, const pc_edges_t *edges, const pc_ink_t *ink);

    /* These two draw in the rows that canvas_open_band gives. */
    void (*stripe_row)(colour_t pixels[], int32_t width, const pc_stripes_t *stripes);
    void (*composite)(const picture_t *rows, const canvas_t *canvas, int32_t band);

    /* shade.h describes these. */
    void (*shade_span)(const depth_image_t *image, const pc_shading_t *shading, int32_t y,
                       int32_t first, int32_t end);
    void (*shade_sky)(const depth_image_t *image, const colour_t table[SKY_COLOURS],
                      const pc_plane_t *elevation, int32_t y, int32_t first, int32_t end);
    canvas_flags_t (*find_nearer)(const int32_t *inv_depth, size_t width, int32_t limit);
};

#define PC_EMPTY_BOX ((pc_box_t){{MAX_POSITION, MAX_POSITION}, {-MAX_POSITION, -MAX_POSITION}})

length_t scalar_project(pc_point_t positions[], pc_box_t *box, const pc_projection_t *projection,
                        const mesh_vertex_t vertices[], size_t count);

static inline length_t projection_length(const pc_projection_t *projection, size_t axis,
                                         const mesh_vertex_t *vertex)
{
    const int64_t *row = projection->matrix[axis];
    return (length_t)((row[0] * vertex->x + row[1] * vertex->y + row[2] * vertex->z + row[3]) /
                      ONE);
}

/* Subpixels for each length unit at a distance, in 1/SCALE_ONE. */
static inline int64_t projection_scale(const pc_projection_t *projection, length_t z)
{
    return (int64_t)projection->focal_length * SCALE_ONE / z;
}

static inline pc_point_t projection_place(const pc_projection_t *projection, length_t x, length_t y,
                                          length_t z)
{
    const int64_t scale = projection_scale(projection, z);
    return (pc_point_t){canvas_limit(projection->centre.x + x * scale / SCALE_ONE),
                        canvas_limit(projection->centre.y - y * scale / SCALE_ONE)};
}

static inline void pc_box_grow(pc_box_t *box, pc_point_t position)
{
    *box = (pc_box_t){{min32(box->low.x, position.x), min32(box->low.y, position.y)},
                      {max32(box->high.x, position.x), max32(box->high.y, position.y)}};
}

static inline bool pc_box_is_traceable(const pc_box_t *box)
{
    return min32(box->low.x, box->low.y) >= -TRACE_REACH &&
           max32(box->high.x, box->high.y) <= TRACE_REACH;
}

#endif
