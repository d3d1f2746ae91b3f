/* Finds a shape's closed surfaces: those in which each edge is followed as often one way as the
 * other. Corners are matched by their places, since many files repeat a vertex for each face. */
#include "formats/io/hash_index.h"
#include "formats/io/memory.h"
#include "formats/objects/shape.h"
#include "formats/wavefront/face_split.h"

#include <math.h>
#include <xxhash.h>

/* A face, and if it is its own parent, the surface of all that are joined to it. */
typedef struct {
    size_t parent;
    bool is_open;
    double volume, area;
} surface_t;

typedef struct {
    size_t face;
    int balance;
} shared_edge_t;

static size_t surface_of(surface_t surfaces[], size_t face)
{
    while (surfaces[face].parent != face)
        face = surfaces[face].parent = surfaces[surfaces[face].parent].parent;
    return face;
}

static uint64_t point_key(dvec3_t at)
{
    /* Adding zero makes one of its two signs. */
    const double parts[3] = {at.x + 0.0, at.y + 0.0, at.z + 0.0};
    return XXH3_64bits(parts, sizeof parts);
}

/* Returns how many edges there are. */
static size_t join_faces(surface_t surfaces[], shared_edge_t edges[], const shape_t *shape)
{
    size_t count = 0;
    hash_index_t index = {0};
    for (size_t i = 0; i < shape_face_count(shape); i++) {
        const shape_face_t *face = shape_face(shape, i);
        surfaces[i].parent = i;
        for (size_t corner = 0; corner < face->count; corner++) {
            const uint64_t from = point_key(face->corners[corner]);
            const uint64_t to = point_key(face->corners[(corner + 1) % face->count]);
            if (from == to)
                continue;
            size_t *place = hash_index_place(&index, from + to);
            if (*place == NO_PLACE) {
                *place = count;
                edges[count++] = (shared_edge_t){i, 0};
            }
            shared_edge_t *edge = &edges[*place];
            edge->balance += from < to ? 1 : -1;
            const size_t joined = surface_of(surfaces, edge->face);
            surfaces[surface_of(surfaces, i)].parent = joined;
        }
    }
    hash_index_free(&index);
    return count;
}

static void turn_over(shape_face_t *face)
{
    const shape_face_t given = *face;
    for (size_t i = 0; i < face->count; i++)
        face->corners[i] = given.corners[face->count - 1 - i];
}

void shape_choose_sides(const shape_t *shape)
{
    const size_t count = shape_face_count(shape);
    surface_t *surfaces = memory_zeroed(count, sizeof *surfaces);
    shared_edge_t *edges = memory_zeroed(count * MAX_SHAPE_CORNERS, sizeof *edges);
    for (size_t i = join_faces(surfaces, edges, shape); i-- > 0;)
        surfaces[surface_of(surfaces, edges[i].face)].is_open |= edges[i].balance != 0;
    for (size_t i = 0; i < count; i++) {
        const shape_face_t *face = shape_face(shape, i);
        const dvec3_t area = face_area_vector(face->corners, face->count);
        surface_t *surface = &surfaces[surface_of(surfaces, i)];
        surface->is_open |= face->finish.opacity_percent != 100;
        surface->volume += dvec3_dot(area, face->corners[0]);
        surface->area += dvec3_length(area);
    }
    for (size_t i = 0; i < count; i++) {
        const surface_t *surface = &surfaces[surface_of(surfaces, i)];
        shape_face(shape, i)->is_two_sided = surface->is_open;
        /* Two faces back to back have no volume but for rounding, and are left as they are. */
        if (!surface->is_open && surface->volume < -surface->area * sqrt(surface->area) / 100000)
            turn_over(shape_face(shape, i));
    }
    memory_free(edges);
    memory_free(surfaces);
}
