/* The engine's meshes, as glTF's. */
#include "engine/art/mesh.h"
#include "engine/math/fixed.h"
#include "formats/gltf/gltf.h"
#include "formats/io/memory.h"
#include "formats/track/track_name.h"

#include <inttypes.h>

/* The engine draws coplanar faces in order, but a depth buffer needs them apart. */
static const double layer_metres = 0.004;

static bool overlap(const mesh_t *mesh, const mesh_face_t *a, const mesh_face_t *b)
{
    int32_t bounds[2][2][3];
    const mesh_face_t *faces[2] = {a, b};
    for (size_t i = 0; i < 2; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            bounds[i][0][axis] = INT32_MAX;
            bounds[i][1][axis] = INT32_MIN;
        }
        for (size_t corner = 0; corner < faces[i]->corner_count; corner++) {
            const mesh_vertex_t *vertex =
                &mesh->vertices[mesh->corners[faces[i]->first_corner + corner]];
            const int32_t at[3] = {vertex->x, vertex->y, vertex->z};
            for (size_t axis = 0; axis < 3; axis++) {
                bounds[i][0][axis] = min32(bounds[i][0][axis], at[axis]);
                bounds[i][1][axis] = max32(bounds[i][1][axis], at[axis]);
            }
        }
    }
    int32_t shared_axes = 0;
    for (size_t axis = 0; axis < 3; axis++)
        shared_axes +=
            bounds[0][0][axis] < bounds[1][1][axis] && bounds[1][0][axis] < bounds[0][1][axis];
    return shared_axes >= 2 && (a->sides & b->sides) != 0;
}

static void add_face(gltf_surface_t *surface, const mesh_t *mesh, const mesh_node_t *node,
                     const mesh_face_t *face, int32_t layer, const tints_t *tints)
{
    const double step = (double)mesh->step / METRE;
    const double lift = layer * layer_metres / ONE;
    gltf_point_t corners[MAX_FACE_CORNERS];
    for (size_t i = 0; i < face->corner_count; i++) {
        const mesh_vertex_t *vertex = &mesh->vertices[mesh->corners[face->first_corner + i]];
        corners[i] = (gltf_point_t){vertex->x * step + node->normal[0] * lift,
                                    vertex->y * step + node->normal[1] * lift,
                                    -(vertex->z * step + node->normal[2] * lift)};
    }
    gltf_add_polygon(
        surface, corners, face->corner_count,
        pigment_colour(&(pigment_t){(material_t)face->material, mesh_face_colour(face), ONE},
                       tints));
}

/* Each face lies just above the highest of the later ones that it covers. Built-in glass is left
 * out; a track's own object may be nothing else. */
static void add_plane(gltf_surface_t *surface, const mesh_t *mesh, const mesh_node_t *node,
                      bool is_own, const tints_t *tints)
{
    const mesh_face_t *faces = &mesh->faces[node->first_face];
    int32_t *layers = memory_zeroed(node->face_count, sizeof *layers);
    for (size_t i = node->face_count; i-- > 0;) {
        layers[i] = 1;
        for (size_t under = i + 1; under < node->face_count; under++) {
            if (mesh_face_colour(&faces[under]) != mesh_face_colour(&faces[i]) &&
                overlap(mesh, &faces[i], &faces[under]))
                layers[i] = max32(layers[i], layers[under] + 1);
        }
        if (faces[i].opacity_percent <= 50 && !is_own)
            continue;
        if ((faces[i].sides & FACE_FRONT) != 0)
            add_face(surface, mesh, node, &faces[i], layers[i], tints);
        if ((faces[i].sides & FACE_BACK) != 0)
            add_face(surface, mesh, node, &faces[i], -layers[i], tints);
    }
    memory_free(layers);
}

int gltf_add_art(gltf_t *gltf, const track_t *track, int32_t art, const tints_t *tints)
{
    char key[64];
    snprintf(key, sizeof key, "%" PRId32 " %" PRIx32 " %" PRIx32 " %" PRIx32, art, tints->paint,
             tints->foliage, tints->stone);
    if (json_object_get(gltf->art_meshes, key) == NULL) {
        const mesh_t *mesh = track_mesh(track, art);
        gltf_surface_t surface = {0};
        for (size_t i = 0; i < mesh->node_count; i++)
            add_plane(&surface, mesh, &mesh->nodes[i], art_is_own(art), tints);
        json_object_set_new(
            gltf->art_meshes, key,
            json_integer(gltf_add_surface(gltf, track_art_name(track, art).text, &surface)));
    }
    return (int)json_integer_value(json_object_get(gltf->art_meshes, key));
}
