#include "engine/track/own_objects.h"

_Static_assert(WORDS_OF(object_header_t) == 74 && WORDS_OF(mesh_vertex_t) == 3 &&
                   WORDS_OF(mesh_face_t) == 8 && WORDS_OF(mesh_node_t) == 10 && NO_NODE == 16383,
               "these are a stored format");

static bool header_is_sound(const object_header_t *header)
{
    return header->role >= ROLE_PROP && header->role <= ROLE_SPAN &&
           header->collider < COLLIDER_COUNT && header->shadow_cm <= MAX_OBJECT_METRES * 100 &&
           header->step > 0 && header->step <= MAX_OBJECT_RADIUS / INT16_MAX + 1 &&
           header->vertex_count > 0 && header->vertex_count <= MAX_MESH_VERTICES &&
           header->face_count > 0 && header->face_count <= MAX_MESH_FACES &&
           header->node_count > 0 && header->node_count <= NO_NODE;
}

/* Each face's corners follow the last one's, and are padded with its first. */
static bool faces_are_sound(const mesh_t *mesh, int32_t corner_count)
{
    int32_t next = 0;
    for (const mesh_face_t *face = mesh->faces; face < mesh->faces + mesh->face_count; face++) {
        const int32_t count = padded_corners(face->corner_count);
        if (face->first_corner != next || face->corner_count < 3 ||
            face->corner_count > MAX_FACE_CORNERS || next + count > corner_count ||
            face->material > MATERIAL_GLOWING_FOLIAGE || face->opacity_percent > 100 ||
            face->sides == 0 || face->sides > FACE_BOTH_SIDES || face->colour[0] > UINT8_MAX ||
            (face->material >= MATERIAL_PAINT && mesh_face_colour(face) > 2 * ONE))
            return false;
        const uint16_t *corners = &mesh->corners[next];
        for (int32_t i = 0; i < count; i++) {
            if (corners[i] >= mesh->vertex_count ||
                (i >= face->corner_count && corners[i] != corners[0]))
                return false;
        }
        next += count;
    }
    return next == corner_count;
}

static bool node_has_its_faces(const mesh_t *mesh, int32_t index, int32_t first_face)
{
    const mesh_node_t *node = &mesh->nodes[index];
    if (node->first_face != first_face || first_face + node->face_count > mesh->face_count)
        return false;
    for (int32_t i = 0; i < node->face_count; i++) {
        if (mesh->faces[first_face + i].node != index)
            return false;
    }
    return true;
}

/* order_faces trusts that the nodes make one tree, and that each counts what is under it. They are
 * numbered breadth first, which makes that quick to see. */
static bool tree_is_sound(const mesh_t *mesh)
{
    int32_t next_face = 0;
    int32_t next_node = 1;
    for (int32_t i = 0; i < mesh->node_count; i++) {
        const mesh_node_t *node = &mesh->nodes[i];
        const vector_t normal = {node->normal[0], node->normal[1], node->normal[2]};
        if (i >= next_node || !node_has_its_faces(mesh, i, next_face) ||
            !vector_is_within(normal, PERCENT(101)))
            return false;
        next_face += node->face_count;
        for (size_t side = 0; side < 2; side++) {
            const uint16_t child = node->children[side];
            if ((child != NO_NODE && (child != next_node++ || child >= mesh->node_count)) ||
                node->faces_under[side] != mesh_subtree_faces(mesh->nodes, child))
                return false;
        }
    }
    return next_face == mesh->face_count;
}

/* Also finds its radius. Its vertices must reach far enough that a step is small beside it. */
static bool size_is_sound(mesh_t *mesh)
{
    int32_t steps = 0;
    for (const mesh_vertex_t *at = mesh->vertices; at < mesh->vertices + mesh->vertex_count; at++)
        steps = max32(steps, vector_length((vector_t){at->x, at->y, at->z}));
    mesh->radius = steps * mesh->step;
    const vector_t size = mesh_size(mesh);
    return steps <= INT16_MAX && max32(size.x, max32(size.y, size.z)) >= MIN_OBJECT_SIZE;
}

static size_t object_word_count(const object_header_t *header)
{
    return WORDS_OF(object_header_t) + header->vertex_count * WORDS_OF(mesh_vertex_t) +
           header->corner_count + header->face_count * WORDS_OF(mesh_face_t) +
           header->node_count * WORDS_OF(mesh_node_t);
}

static bool open_object(own_object_t *object, const object_header_t *header)
{
    *object = (own_object_t){header,
                             {"the object", (art_role_t)header->role, header->collider,
                              header->half_width_cm, header->half_depth_cm, header->shadow_cm},
                             {.vertex_count = header->vertex_count,
                              .face_count = header->face_count,
                              .node_count = header->node_count,
                              .step = header->step}};
    mesh_t *mesh = &object->mesh;
    mesh->vertices = (const mesh_vertex_t *)(header + 1);
    mesh->corners = (const uint16_t *)(mesh->vertices + header->vertex_count);
    mesh->faces = (const mesh_face_t *)(mesh->corners + header->corner_count);
    mesh->nodes = (const mesh_node_t *)(mesh->faces + header->face_count);
    if (!header_is_sound(header) || !faces_are_sound(mesh, header->corner_count) ||
        !tree_is_sound(mesh) || !size_is_sound(mesh))
        return false;
    mesh_summarise(mesh);
    return true;
}

const char *own_objects_open(own_objects_t *objects, const uint16_t *words, size_t word_count)
{
    objects->count = 0;
    for (size_t used = 0; used < word_count;) {
        const object_header_t *header = (const object_header_t *)(words + used);
        if (objects->count == MAX_OWN_OBJECTS || word_count - used < WORDS_OF(object_header_t) ||
            word_count - used < object_word_count(header))
            return "the track's size does not match its header";
        if (!open_object(&objects->items[objects->count], header))
            return "an object of the track is out of range";
        objects->count++;
        used += object_word_count(header);
    }
    return NULL;
}
