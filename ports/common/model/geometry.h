/* Transforms, clips and scan-converts convex polygons, for the PC and the consoles alike. */
#ifndef PORTS_COMMON_MODEL_GEOMETRY_H
#define PORTS_COMMON_MODEL_GEOMETRY_H

#include "engine/art/mesh.h"
#include "engine/math/vector.h"

/* In 256ths of a pixel. */
typedef struct {
    int32_t x, y;
} point2d_t;

/* `matrix` is as in mesh_transform_t. */
static inline vector_t transform_vertex(const int64_t matrix[3][4], const mesh_vertex_t *vertex)
{
    int32_t at[3];
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        const int64_t *row = matrix[axis];
        at[axis] =
            (int32_t)((row[0] * vertex->x + row[1] * vertex->y + row[2] * vertex->z + row[3]) /
                      ONE);
    }
    return (vector_t){at[0], at[1], at[2]};
}

/* Returns how many corners are left. `kept` has room for twice as many as there were. */
static inline int32_t clip_to_near_plane(vector_t kept[], const vector_t corners[], int32_t count,
                                         length_t near)
{
    int32_t total = 0;
    for (int32_t i = 0, last = count - 1; i < count; last = i++) {
        const bool is_in = corners[i].z >= near;
        if (is_in != (corners[last].z >= near)) {
            const vector_t inner = corners[is_in ? i : last];
            const vector_t span = vector_sub(corners[is_in ? last : i], inner);
            kept[total++] = vector_add(inner, vector_times(span, near - inner.z, span.z));
        }
        if (is_in)
            kept[total++] = corners[i];
    }
    return total;
}

/* The first pixel whose middle is at or past a position. */
static inline int32_t first_pixel_from(int32_t position, int32_t limit)
{
    return clamp32((position + 127) >> 8, 0, limit);
}

/* Widens the spans of the rows from `top` up to `end` to reach a convex shape's edges. The arrays
 * start at row `top`. */
static inline void scan_edges(int16_t lefts[], int16_t rights[], const point2d_t points[],
                              int32_t count, int32_t width, int32_t top, int32_t end)
{
    for (int32_t i = 0, last = count - 1; i < count; last = i++) {
        const bool rises = points[last].y > points[i].y;
        const point2d_t upper = points[rises ? i : last];
        const point2d_t lower = points[rises ? last : i];
        int32_t y = max32(first_pixel_from(upper.y, end), top);
        const int32_t stop = first_pixel_from(lower.y, end);
        const int64_t step =
            y < stop ? ((int64_t)lower.x - upper.x) * (1 << 24) / ((int64_t)lower.y - upper.y) : 0;
        int64_t x = (int64_t)upper.x * (1 << 16) + step * (y * 256 + 128 - upper.y) / 256;
        for (; y < stop; y++, x += step) {
            const int32_t pixel = first_pixel_from((int32_t)(x >> 16), width);
            lefts[y - top] = (int16_t)min32(lefts[y - top], pixel);
            rights[y - top] = (int16_t)max32(rights[y - top], pixel);
        }
    }
}

#endif
