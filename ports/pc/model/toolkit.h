/* The inner loops of the PC model. There is a set in plain C, and others in a processor's vector
 * instructions, and all give the same bits. */
#ifndef PORTS_PC_MODEL_TOOLKIT_H
#define PORTS_PC_MODEL_TOOLKIT_H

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
    position_t centre;    /* where straight ahead is */
    int32_t focal_length; /* in subpixels */
} projection_t;

/* The box around some positions. */
typedef struct {
    position_t low, high;
} box_t;

/* The rows of samples and the columns of pixels that a box has on the canvas. */
typedef struct {
    int32_t first_row, end_row;
    int32_t first_column, end_column;
} patch_t;

/* A convex shape whose corners, in either order, are some of these positions. */
typedef struct {
    const position_t *positions; /* within TRACE_REACH */
    const uint16_t *corners;
    int32_t count;
    int32_t clip_y; /* nothing is painted below this */
} shape_t;

/* A shape's edges. One crosses the rows of samples from `first` up to `end`, each at
 * `origin + step * row`. They are in fours, made up with edges that cross none. */
typedef struct {
    patch_t patch;
    int32_t count;
    uint32_t origins[MAX_EDGES], steps[MAX_EDGES];
    int32_t firsts[MAX_EDGES], ends[MAX_EDGES];
} outline_t;

/* Where a row of pixels changes colour: at its top edge, and at its bottom one. */
typedef struct {
    int32_t top_x, bottom_x; /* within TRACE_REACH */
    colour_t colour;
} border_t;

/* A whole row, from left to right. The first border is off its left end. */
typedef struct {
    size_t count;
    border_t borders[MAX_BORDERS];
} stripes_t;

struct toolkit {
    /* Finds each vertex's position, and grows a box around them. One that is too near is taken to
     * be on the near plane. Returns the least distance ahead. */
    length_t (*project)(position_t positions[], box_t *box, const projection_t *projection,
                        const mesh_vertex_t vertices[], size_t count);

    /* Whether any cell of a box, above `clip_y`, has room left. */
    bool (*has_room)(const canvas_t *canvas, const box_t *box, int32_t clip_y);

    /* Returns false, with no outline, if the shape's box has no room. */
    bool (*trace)(outline_t *outline, const canvas_t *canvas, const shape_t *shape);
    void (*fill)(const canvas_t *canvas, const outline_t *outline, const ink_t *ink);

    /* These two draw in the rows that canvas_open_band gives. */
    void (*stripe_row)(colour_t pixels[], int32_t width, const stripes_t *stripes);
    void (*lay_over)(const picture_t *rows, const canvas_t *canvas, int32_t band);

    /* shade.h describes these. */
    void (*shade_span)(const depth_image_t *image, const shading_t *shading, int32_t y,
                       int32_t first, int32_t end);
    void (*shade_sky)(const depth_image_t *image, const colour_t table[SKY_COLOURS],
                      const slant_t *elevation, int32_t y, int32_t first, int32_t end);
    marks_t (*find_nearer)(const int32_t *nearness, size_t width, int32_t limit);
};

#define EMPTY_BOX ((box_t){{MAX_POSITION, MAX_POSITION}, {-MAX_POSITION, -MAX_POSITION}})

length_t plain_project(position_t positions[], box_t *box, const projection_t *projection,
                       const mesh_vertex_t vertices[], size_t count);

static inline length_t projection_length(const projection_t *projection, size_t axis,
                                         const mesh_vertex_t *vertex)
{
    const int64_t *row = projection->matrix[axis];
    return (length_t)((row[0] * vertex->x + row[1] * vertex->y + row[2] * vertex->z + row[3]) /
                      ONE);
}

/* Subpixels for each length unit at a distance, in 1/SCALE_ONE. */
static inline int64_t projection_scale(const projection_t *projection, length_t z)
{
    return (int64_t)projection->focal_length * SCALE_ONE / z;
}

static inline position_t projection_place(const projection_t *projection, length_t x, length_t y,
                                          length_t z)
{
    const int64_t scale = projection_scale(projection, z);
    return (position_t){canvas_limit(projection->centre.x + x * scale / SCALE_ONE),
                        canvas_limit(projection->centre.y - y * scale / SCALE_ONE)};
}

static inline void box_grow(box_t *box, position_t position)
{
    *box = (box_t){{min32(box->low.x, position.x), min32(box->low.y, position.y)},
                   {max32(box->high.x, position.x), max32(box->high.y, position.y)}};
}

static inline bool box_is_traceable(const box_t *box)
{
    return min32(box->low.x, box->low.y) >= -TRACE_REACH &&
           max32(box->high.x, box->high.y) <= TRACE_REACH;
}

#endif
