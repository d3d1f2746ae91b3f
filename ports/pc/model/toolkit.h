/* The inner loops of the PC model. There is a set in plain C, and others in a processor's vector
 * instructions, and all give the same bits. */
#ifndef PORTS_PC_MODEL_TOOLKIT_H
#define PORTS_PC_MODEL_TOOLKIT_H

#include "engine/art/mesh.h"
#include "engine/math/fixed.h"
#include "ports/pc/model/canvas.h"

enum { NEAR_PLANE = METRE / 4, SCALE_ONE = 1 << 20 };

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

typedef struct {
    /* Finds each vertex's position, and grows a box around them. One that is too near is taken to
     * be on the near plane. Returns the least distance ahead. */
    length_t (*project)(position_t positions[], box_t *box, const projection_t *projection,
                        const mesh_vertex_t vertices[], size_t count);

    /* Whether any row of samples in a box, above `clip_y`, has room left. */
    bool (*has_room)(const canvas_t *canvas, const box_t *box, int32_t clip_y);

    /* The corners, in either order, must make a convex shape that has room in this box. */
    void (*fill_polygon)(const canvas_t *canvas, const position_t corners[], int32_t count,
                         const box_t *box, const ink_t *ink);

    void (*fill_row)(const canvas_t *canvas, int32_t y, const extent_t extents[SAMPLE_ROWS],
                     colour_t colour);
} toolkit_t;

extern const toolkit_t plain_toolkit;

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

static inline box_t box_around(const position_t positions[], size_t count)
{
    box_t box = {positions[0], positions[0]};
    for (size_t i = 1; i < count; i++)
        box_grow(&box, positions[i]);
    return box;
}

#endif
