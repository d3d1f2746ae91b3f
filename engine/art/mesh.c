#include "engine/art/mesh.h"

static vector_t vertex_at(const mesh_t *mesh, size_t index)
{
    const mesh_vertex_t *vertex = &mesh->vertices[index];
    return (vector_t){vertex->x, vertex->y, vertex->z};
}

vector_box_t mesh_box(const mesh_t *mesh)
{
    vector_box_t box = {{INT16_MAX, INT16_MAX, INT16_MAX}, {INT16_MIN, INT16_MIN, INT16_MIN}};
    for (size_t i = 0; i < mesh->vertex_count; i++)
        box = (vector_box_t){vector_least(box.low, vertex_at(mesh, i)),
                             vector_most(box.high, vertex_at(mesh, i))};
    return box;
}

vector_t mesh_size(const mesh_t *mesh)
{
    const vector_box_t box = mesh_box(mesh);
    return vector_most(vector_times(vector_sub(box.high, box.low), mesh->step, 1),
                       (vector_t){1, 1, 1});
}

void mesh_summarise(mesh_t *mesh)
{
    const vector_box_t box = mesh_box(mesh);
    const vector_t centre = vector_times(vector_add(box.low, box.high), 1, 2);
    int32_t radius = max32(1, (box.high.y - box.low.y) / 6);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vector_t at = vector_sub(vertex_at(mesh, i), centre);
        radius = max32(radius, vector_length(vector_level(at)));
    }
    mesh->bounds =
        (mesh_bounds_t){{(int16_t)centre.x, (int16_t)centre.y, (int16_t)centre.z}, radius};
    mesh->materials = 0;
    for (size_t i = 0; i < mesh->face_count; i++)
        mesh->materials |= (uint16_t)(1U << mesh->faces[i].material);
}

void mesh_count_faces_under(mesh_node_t nodes[], size_t count)
{
    for (size_t i = count; i-- > 0;) {
        for (size_t side = 0; side < 2; side++)
            nodes[i].faces_under[side] =
                (uint16_t)mesh_subtree_faces(nodes, nodes[i].children[side]);
    }
}
