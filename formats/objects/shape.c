#include "formats/objects/shape.h"

#include "formats/track/polygon_clip.h"
#include "formats/wavefront/face_split.h"

#include <math.h>
#include <string.h>

static bool is_flat_and_convex(const dvec3_t corners[], size_t count)
{
    const dvec3_t area = face_area_vector(corners, count);
    const dvec3_t normal = dvec3_unit(area);
    const double tolerance = sqrt(dvec3_length(area)) / 1000;
    for (size_t i = 0; i < count; i++) {
        const dvec3_t edge = dvec3_sub(corners[(i + 1) % count], corners[i]);
        const dvec3_t inward = dvec3_unit(dvec3_cross(normal, edge));
        if (fabs(dvec3_dot(normal, dvec3_sub(corners[i], corners[0]))) > tolerance)
            return false;
        for (size_t other = 0; other < count; other++) {
            if (dvec3_dot(inward, dvec3_sub(corners[other], corners[i])) < -tolerance)
                return false;
        }
    }
    return true;
}

static void add_convex(shape_t *shape, const dvec3_t corners[], size_t count, shape_finish_t finish)
{
    shape_face_t face = {.count = count, .finish = finish};
    memcpy(face.corners, corners, count * sizeof *corners);
    bytes_add(&shape->faces, &face, sizeof face);
}

void shape_add_polygon(shape_t *shape, const dvec3_t corners[], size_t count, shape_finish_t finish)
{
    if (count == 3 || (count <= MAX_GIVEN_CORNERS && is_flat_and_convex(corners, count))) {
        add_convex(shape, corners, count, finish);
        return;
    }
    face_triangle_t triangles[MAX_OBJ_CORNERS];
    const size_t total = face_split(triangles, corners, count);
    for (size_t i = 0; i < total; i++) {
        const uint16_t *at = triangles[i].corners;
        add_convex(shape, (dvec3_t[]){corners[at[0]], corners[at[1]], corners[at[2]]}, 3, finish);
    }
}

void shape_transform(const shape_t *shape, const dvec3_t columns[4])
{
    for (size_t i = 0; i < shape_face_count(shape); i++) {
        shape_face_t *face = shape_face(shape, i);
        for (dvec3_t *at = face->corners; at < face->corners + face->count; at++)
            *at =
                dvec3_move(dvec3_move(dvec3_move(columns[3], columns[0], at->x), columns[1], at->y),
                           columns[2], at->z);
    }
}

shape_face_t shape_face_part(const shape_face_t *face, dvec3_t normal, double distance)
{
    shape_face_t part = *face;
    part.count =
        polygon_clip(part.corners, MAX_SHAPE_CORNERS, face->corners, face->count, normal, distance);
    return part;
}

dvec3_box_t shape_box(const shape_t *shape, double top, double left)
{
    dvec3_box_t box = dvec3_box_empty();
    for (size_t i = 0; i < shape_face_count(shape); i++) {
        const shape_face_t low = shape_face_part(shape_face(shape, i), (dvec3_t){0, -1, 0}, -top);
        const shape_face_t part = shape_face_part(&low, (dvec3_t){1, 0, 0}, left);
        for (const dvec3_t *at = part.corners; at < part.corners + part.count; at++)
            dvec3_box_include(&box, *at);
    }
    return box;
}
