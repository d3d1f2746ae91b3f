/* Walking the tree would take a branch at each node that no processor can predict. Each subtree's
 * size is known, so places are counted out instead. */
#include "engine/art/face_order.h"

enum { TURNED_AWAY = 1 << 15 };

size_t order_faces(face_order_t *order, const mesh_t *mesh, const int64_t eye[3])
{
    order->places[0] = 0;
    for (size_t i = 0; i < mesh->node_count; i++) {
        const mesh_node_t *node = &mesh->nodes[i];
        const bool is_behind =
            node->normal[0] * eye[0] + node->normal[1] * eye[1] + node->normal[2] * eye[2] <
            (int64_t)node->distance * ONE;
        /* Until its turn, a node's place is that of its whole subtree. */
        const uint16_t start = order->places[i];
        const uint16_t own = (uint16_t)(start + node->faces_under[is_behind]);
        order->places[node->children[is_behind]] = start;
        order->places[node->children[!is_behind]] = (uint16_t)(own + node->face_count);
        order->places[i] = (uint16_t)(own - node->first_face);
        order->is_behind[i] = is_behind;
    }
    for (size_t i = 0; i < mesh->face_count; i++) {
        const mesh_face_t *face = &mesh->faces[i];
        order->faces[(uint16_t)(order->places[face->node] + i)] =
            (uint16_t)(i +
                       (size_t)(~face->sides >> order->is_behind[face->node] & 1) * TURNED_AWAY);
    }
    size_t count = 0;
    for (size_t i = 0; i < mesh->face_count; i++) {
        const uint16_t face = order->faces[i];
        order->faces[count] = face;
        count += face < TURNED_AWAY;
    }
    return count;
}
