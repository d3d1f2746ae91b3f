#include "engine/art/studio/bsp_tree.h"

enum { IN_PLANE = 0, IN_FRONT = 1, BEHIND = 2, ACROSS = IN_FRONT | BEHIND };
enum { NO_HOME = -1, MOST_TRIED = 64 };
enum { CUT_COST = 4 /* against a node with no faces */, FACE_WORTH = 4 };

static int32_t classify(const sculpt_polygon_t *plane, const sculpt_polygon_t *polygon)
{
    int32_t sides = IN_PLANE;
    for (int32_t i = 0; i < polygon->corner_count; i++) {
        const int32_t distance = polygon_distance(plane, polygon->corners[i]);
        sides |= (distance > PLANE_TOLERANCE ? IN_FRONT : 0) |
                 (distance < -PLANE_TOLERANCE ? BEHIND : 0);
    }
    return sides;
}

/* The search for a node's plane. */
typedef struct {
    const sculpt_model_t *model;
    const int32_t *members;
    int32_t count;
    sculpt_polygon_t plane;
    int32_t source; /* the polygon that gave it, or NO_HOME */
    int64_t cost;
} search_t;

/* A plane costs the cuts that it makes, over how much it sets apart. */
static void try_plane(search_t *search, const sculpt_polygon_t *plane, int32_t source)
{
    int64_t counts[ACROSS + 1] = {0};
    for (int32_t i = 0; i < search->count; i++)
        counts[search->members[i] == source
                   ? IN_PLANE
                   : classify(plane, &search->model->polygons[search->members[i]])]++;
    const int64_t parted =
        counts[IN_FRONT] * counts[BEHIND] + FACE_WORTH * counts[IN_PLANE] * search->count;
    const int64_t cost =
        parted > 0 ? (CUT_COST * counts[ACROSS] + (source == NO_HOME)) * INT32_MAX / parted - parted
                   : INT64_MAX;
    if (cost < search->cost) {
        search->plane = *plane;
        search->source = source;
        search->cost = cost;
    }
}

/* Faces' own planes cut up round things badly, so others through their edges are tried too. */
static void try_planes_through(search_t *search, const sculpt_polygon_t *polygon, vector_t a,
                               vector_t b)
{
    const vector_t normal = vector_times(polygon->normal, METRE, NORMAL_ONE);
    const vector_t ways[] = {{METRE, 0, 0}, {0, METRE, 0}, {0, 0, METRE}, normal};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        sculpt_polygon_t plane = {{a, b, vector_add(a, ways[i])}, .corner_count = 3};
        if (polygon_find_normal(&plane))
            try_plane(search, &plane, NO_HOME);
    }
}

static search_t choose_plane(const sculpt_model_t *model, const int32_t members[], int32_t count)
{
    search_t search = {model, members, count, .cost = INT64_MAX};
    for (int32_t i = 0; i < count; i += 1 + count / MOST_TRIED) {
        const sculpt_polygon_t *polygon = &model->polygons[members[i]];
        try_plane(&search, polygon, members[i]);
        for (int32_t k = 0; k < polygon->corner_count; k++)
            try_planes_through(&search, polygon, polygon->corners[k],
                               polygon->corners[(k + 1) % polygon->corner_count]);
    }
    return search;
}

/* The part of a polygon on one side of a plane: 1 for in front, -1 for behind. */
static sculpt_polygon_t cut(const sculpt_polygon_t *plane, const sculpt_polygon_t *polygon,
                            int32_t side)
{
    sculpt_polygon_t part = {.normal = polygon->normal, .finish = polygon->finish};
    for (int32_t i = 0; i < polygon->corner_count && part.corner_count + 2 <= MAX_FACE_CORNERS;
         i++) {
        const vector_t a = polygon->corners[i];
        const vector_t b = polygon->corners[(i + 1) % polygon->corner_count];
        const int32_t from = side * polygon_distance(plane, a);
        const int32_t to = side * polygon_distance(plane, b);
        if (from >= -PLANE_TOLERANCE)
            part.corners[part.corner_count++] = a;
        if (min32(from, to) < -PLANE_TOLERANCE && max32(from, to) > PLANE_TOLERANCE)
            part.corners[part.corner_count++] =
                vector_add(a, vector_times(vector_sub(b, a), from, from - to));
    }
    return part;
}

static int16_t to_steps(const bsp_tree_t *tree, length_t length)
{
    return (int16_t)((length + toward(side_of(length), tree->mesh.step / 2)) / tree->mesh.step);
}

static bool add_corner(bsp_tree_t *tree, vector_t point)
{
    const mesh_vertex_t vertex = {to_steps(tree, point.x), to_steps(tree, point.y),
                                  to_steps(tree, point.z)};
    uint16_t index = 0;
    for (; index < tree->mesh.vertex_count; index++) {
        const mesh_vertex_t *known = &tree->vertices[index];
        if (known->x == vertex.x && known->y == vertex.y && known->z == vertex.z)
            break;
    }
    if (index == MAX_MESH_VERTICES || tree->corner_count == UINT16_MAX)
        return false;
    tree->vertices[index] = vertex;
    tree->mesh.vertex_count = (uint16_t)max32(tree->mesh.vertex_count, index + 1);
    tree->corners[tree->corner_count++] = index;
    return true;
}

static bool add_face(bsp_tree_t *tree, int32_t node, const sculpt_polygon_t *plane,
                     const sculpt_polygon_t *polygon)
{
    if (tree->mesh.face_count == MAX_MESH_FACES)
        return false;
    tree->faces[tree->mesh.face_count++] = (mesh_face_t){
        .colour = {(uint16_t)(polygon->finish.colour >> 16), (uint16_t)polygon->finish.colour},
        .node = (uint16_t)node,
        .first_corner = (uint16_t)tree->corner_count,
        .corner_count = (uint16_t)polygon->corner_count,
        .material = (uint16_t)polygon->finish.material,
        .opacity_percent = (uint16_t)polygon->finish.opacity_percent,
        .sides = vector_product(plane->normal, polygon->normal) < 0 ? FACE_BACK : FACE_FRONT};
    for (int32_t i = 0; i < padded_corners(polygon->corner_count); i++) {
        if (!add_corner(tree, polygon->corners[i < polygon->corner_count ? i : 0]))
            return false;
    }
    return true;
}

static int32_t child_of(bsp_tree_t *tree, int32_t node, int32_t side)
{
    uint16_t *child = &tree->nodes[node].children[side == BEHIND];
    if (*child == NO_NODE)
        *child = tree->mesh.node_count++;
    return *child;
}

/* Lists a node's polygons with the last sculpted first, which is the order that faces want. */
static int32_t gather(int32_t members[], const bsp_tree_t *tree, const sculpt_model_t *model,
                      int32_t node)
{
    int32_t count = 0;
    for (int32_t i = model->count - 1; i >= 0; i--) {
        if (tree->homes[i] != node)
            continue;
        int32_t at = count++;
        for (; at > 0 && tree->ranks[members[at - 1]] < tree->ranks[i]; at--)
            members[at] = members[at - 1];
        members[at] = i;
    }
    return count;
}

/* A buried part has no home, but stays in the model, where it may bury others. */
static void split(bsp_tree_t *tree, sculpt_model_t *model, const sculpt_polygon_t *plane,
                  int32_t index)
{
    const int32_t node = tree->homes[index];
    const int32_t parts[2] = {model->count++, index};
    tree->ranks[parts[0]] = tree->ranks[index];
    model->polygons[parts[0]] = cut(plane, &model->polygons[index], -1);
    model->polygons[index] = cut(plane, &model->polygons[index], 1);
    for (size_t i = 0; i < 2; i++)
        tree->homes[parts[i]] = polygon_is_buried(model, &model->polygons[parts[i]])
                                    ? NO_HOME
                                    : child_of(tree, node, i == 0 ? BEHIND : IN_FRONT);
}

static bool build_node(bsp_tree_t *tree, sculpt_model_t *model, int32_t index)
{
    int32_t members[MAX_POLYGONS] = {0};
    const int32_t count = gather(members, tree, model, index);
    const search_t search = choose_plane(model, members, count);
    const sculpt_polygon_t plane = search.plane;
    const vector_t normal = vector_times(plane.normal, ONE, NORMAL_ONE);
    mesh_node_t *node = &tree->nodes[index];
    *node = (mesh_node_t){
        .normal = {(int16_t)normal.x, (int16_t)normal.y, (int16_t)normal.z},
        .distance = (int16_t)(-polygon_distance(&plane, AT(0, 0, 0)) / tree->mesh.step),
        .first_face = tree->mesh.face_count,
        .children = {NO_NODE, NO_NODE},
    };
    for (int32_t i = 0; i < count; i++) {
        sculpt_polygon_t *polygon = &model->polygons[members[i]];
        const int32_t sides = members[i] == search.source ? IN_PLANE : classify(&plane, polygon);
        if (model->count == MAX_POLYGONS ||
            (sides == IN_PLANE && !add_face(tree, index, &plane, polygon)))
            return false;
        node->face_count = (uint16_t)(tree->mesh.face_count - node->first_face);
        if (sides == ACROSS)
            split(tree, model, &plane, members[i]);
        else
            tree->homes[members[i]] = sides == IN_PLANE ? NO_HOME : child_of(tree, index, sides);
    }
    return tree->mesh.node_count < NO_NODE - 1;
}

bool bsp_tree_build(bsp_tree_t *tree, sculpt_model_t *model)
{
    length_t radius = 0;
    for (int32_t i = 0; i < model->count; i++) {
        tree->homes[i] = polygon_is_buried(model, &model->polygons[i]) ? NO_HOME : 0;
        tree->ranks[i] = i;
        for (int32_t k = 0; k < model->polygons[i].corner_count; k++)
            radius = max32(radius, vector_length(model->polygons[i].corners[k]));
    }
    tree->mesh = (mesh_t){tree->vertices,  tree->corners,   tree->faces,
                          tree->nodes,     .node_count = 1, .step = radius / (INT16_MAX - 1) + 1,
                          .radius = radius};
    tree->corner_count = 0;
    for (int32_t node = 0; node < tree->mesh.node_count; node++) {
        if (model->count == 0 || model->has_overflowed || !build_node(tree, model, node))
            return false;
    }
    mesh_count_faces_under(tree->nodes, tree->mesh.node_count);
    mesh_summarise(&tree->mesh);
    return true;
}
