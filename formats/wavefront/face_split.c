/* Ear clipping: a corner is cut off if it turns the right way and has no other within it. */
#include "formats/wavefront/face_split.h"

#include <string.h>

/* The corners that are left. */
typedef struct {
    const dvec3_t *corners;
    dvec3_t normal;
    uint16_t left[MAX_OBJ_CORNERS];
    size_t count;
} outline_t;

dvec3_t face_area_vector(const dvec3_t corners[], size_t count)
{
    dvec3_t sum = {0};
    for (size_t i = 1; i + 1 < count; i++)
        sum = dvec3_move(
            sum,
            dvec3_cross(dvec3_sub(corners[i], corners[0]), dvec3_sub(corners[i + 1], corners[0])),
            1);
    return sum;
}

static double turn(const outline_t *outline, dvec3_t a, dvec3_t b, dvec3_t c)
{
    return dvec3_dot(outline->normal, dvec3_cross(dvec3_sub(b, a), dvec3_sub(c, a)));
}

static face_triangle_t triangle_at(const outline_t *outline, size_t at)
{
    return (face_triangle_t){{outline->left[(at + outline->count - 1) % outline->count],
                              outline->left[at], outline->left[(at + 1) % outline->count]}};
}

static bool is_ear(const outline_t *outline, face_triangle_t triangle)
{
    const dvec3_t a = outline->corners[triangle.corners[0]];
    const dvec3_t b = outline->corners[triangle.corners[1]];
    const dvec3_t c = outline->corners[triangle.corners[2]];
    const double area = turn(outline, a, b, c);
    if (area <= 0)
        return area == 0;
    /* Rounding must not let a corner on the new edge pass for one outside it. */
    const double least = -area * 1e-9;
    for (size_t i = 0; i < outline->count; i++) {
        const dvec3_t other = outline->corners[outline->left[i]];
        if (turn(outline, c, a, other) >= least && turn(outline, a, b, other) >= least &&
            turn(outline, b, c, other) >= least && !dvec3_equal(other, a) &&
            !dvec3_equal(other, b) && !dvec3_equal(other, c))
            return false;
    }
    return true;
}

size_t face_split(face_triangle_t triangles[], const dvec3_t corners[], size_t count)
{
    outline_t outline = {corners, dvec3_unit(face_area_vector(corners, count)), .count = count};
    for (size_t i = 0; i < count; i++)
        outline.left[i] = (uint16_t)i;
    size_t total = 0;
    bool is_tangled = false; /* it crosses itself, so any corner will have to do */
    for (size_t at = 0, misses = 0; outline.count >= 3; at %= outline.count) {
        const face_triangle_t triangle = triangle_at(&outline, at);
        if (!is_tangled && !is_ear(&outline, triangle)) {
            is_tangled = ++misses == outline.count;
            at++;
            continue;
        }
        triangles[total++] = triangle;
        memmove(&outline.left[at], &outline.left[at + 1],
                (--outline.count - at) * sizeof *outline.left);
        misses = 0;
    }
    return total;
}
