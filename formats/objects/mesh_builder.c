#include "formats/objects/mesh_builder.h"

#include "formats/io/doubles.h"
#include "formats/io/hash_index.h"
#include "formats/io/memory.h"
#include "formats/wavefront/face_split.h"

#include <math.h>
#include <stdlib.h>

enum { IN_FRONT, BEHIND, IN_PLANE };
enum {
    TRIED_FACES = 8,
    SAMPLED_FACES = 200,
    LEAST_HALVED = 24, /* fewer faces are not worth a node that has none */
    CROSSING_COST = 6, /* against a face more on one side than the other */
    FLAT_STEPS = 2,    /* what is this near a plane is in it */
};

#define NO_PIECE SIZE_MAX

typedef struct {
    dvec3_t normal;
    double distance;
} plane_t;

/* A face, or a part of one. */
typedef struct {
    shape_face_t face;
    plane_t plane;
    double area; /* of the whole face */
    size_t next; /* of those that wait for the same node */
} piece_t;

/* A piece, as a node sorts them. */
typedef struct {
    size_t piece;
    double area;
} member_t;

typedef struct {
    double step_metres;
    double slack_metres; /* a face that reaches no further through a plane is not cut by it */
    size_t piece_count, member_count;
    piece_t pieces[MAX_MESH_FACES];
    member_t members[MAX_MESH_FACES];
    size_t first_pieces[MAX_MESH_NODES];
    hash_index_t vertex_places;
    bytes_t vertices, corners, faces, nodes;
} mesh_builder_t;

/* How far a face reaches from a plane, on each side. */
typedef struct {
    int side;        /* that it is mostly on */
    double crossing; /* into the other */
} reach_t;

static reach_t reach_of(const mesh_builder_t *builder, const piece_t *piece, plane_t plane)
{
    double ahead = 0;
    double behind = 0;
    for (size_t i = 0; i < piece->face.count; i++) {
        const double distance = dvec3_dot(plane.normal, piece->face.corners[i]) - plane.distance;
        ahead = distance > ahead ? distance : ahead;
        behind = -distance > behind ? -distance : behind;
    }
    const double flat = FLAT_STEPS * builder->step_metres;
    if (ahead <= flat && behind <= flat)
        return (reach_t){IN_PLANE, 0};
    return ahead >= behind ? (reach_t){IN_FRONT, behind} : (reach_t){BEHIND, ahead};
}

static const piece_t *member(const mesh_builder_t *builder, size_t index)
{
    return &builder->pieces[builder->members[index].piece];
}

static size_t sample_stride(const mesh_builder_t *builder)
{
    return 1 + builder->member_count / SAMPLED_FACES;
}

/* A plane with no face of its own needs whole faces on both sides, or the tree might not end. */
static int32_t cost_of(const mesh_builder_t *builder, plane_t plane, bool has_face)
{
    int32_t counts[IN_PLANE + 1] = {0};
    int32_t crossings = 0;
    for (size_t i = 0; i < builder->member_count; i += sample_stride(builder)) {
        const reach_t reach = reach_of(builder, member(builder, i), plane);
        if (reach.crossing > FLAT_STEPS * builder->step_metres)
            crossings++;
        else
            counts[reach.side]++;
    }
    if (!has_face && min32(counts[IN_FRONT], counts[BEHIND]) == 0)
        return INT32_MAX;
    return CROSSING_COST * crossings + abs32(counts[IN_FRONT] - counts[BEHIND]) / 2 -
           counts[IN_PLANE];
}

static plane_t halving_plane(const mesh_builder_t *builder, dvec3_t normal)
{
    double distances[SAMPLED_FACES];
    size_t count = 0;
    for (size_t i = 0; i < builder->member_count; i += sample_stride(builder))
        distances[count++] = dvec3_dot(normal, member(builder, i)->face.corners[0]);
    qsort(distances, count, sizeof *distances, compare_doubles);
    return (plane_t){normal, distances[count / 2]};
}

/* Tries the largest face and some others. The faces of a round thing set nothing apart, so planes
 * through its middle are tried too. `source` becomes the piece that gave the plane, or NO_PIECE. */
static plane_t choose_plane(const mesh_builder_t *builder, size_t *source)
{
    static const dvec3_t axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const size_t count = builder->member_count;
    plane_t best = {0};
    int32_t least = INT32_MAX;
    for (size_t back = 0; back < count; back += 1 + count / TRIED_FACES) {
        const plane_t plane = member(builder, count - 1 - back)->plane;
        const int32_t cost = cost_of(builder, plane, true);
        if (cost < least) {
            least = cost;
            best = plane;
            *source = builder->members[count - 1 - back].piece;
        }
    }
    for (size_t axis = 0; axis < COUNT_OF(axes) && count >= LEAST_HALVED; axis++) {
        const plane_t plane = halving_plane(builder, axes[axis]);
        const int32_t cost = cost_of(builder, plane, false);
        if (cost < least) {
            least = cost;
            best = plane;
            *source = NO_PIECE;
        }
    }
    return best;
}

static int smallest_first(const void *a, const void *b)
{
    const member_t *first = a;
    const member_t *second = b;
    const int order = compare_doubles(&first->area, &second->area);
    return order != 0 ? order : (first->piece < second->piece) - (first->piece > second->piece);
}

/* In a plane the first face is on top, so lettering shows on its board. */
static void gather(mesh_builder_t *builder, size_t node)
{
    builder->member_count = 0;
    for (size_t i = builder->first_pieces[node]; i != NO_PIECE; i = builder->pieces[i].next)
        builder->members[builder->member_count++] = (member_t){i, builder->pieces[i].area};
    qsort(builder->members, builder->member_count, sizeof *builder->members, smallest_first);
}

static int16_t in_steps(const mesh_builder_t *builder, double metres)
{
    return (int16_t)lround(metres / builder->step_metres);
}

/* A mesh's Z goes away from the driver. */
static uint16_t vertex_for(mesh_builder_t *builder, dvec3_t at)
{
    const mesh_vertex_t vertex = {in_steps(builder, at.x), in_steps(builder, at.y),
                                  in_steps(builder, -at.z)};
    size_t *place = hash_index_place(&builder->vertex_places,
                                     (uint64_t)(uint16_t)vertex.x << 32 |
                                         (uint64_t)(uint16_t)vertex.y << 16 | (uint16_t)vertex.z);
    if (*place == NO_PLACE) {
        *place = COUNT_IN(builder->vertices, mesh_vertex_t);
        bytes_add(&builder->vertices, &vertex, sizeof vertex);
    }
    return (uint16_t)*place;
}

static void add_face(mesh_builder_t *builder, size_t node, plane_t plane, const piece_t *piece)
{
    const shape_face_t *given = &piece->face;
    const uint16_t side = dvec3_dot(plane.normal, piece->plane.normal) < 0 ? FACE_BACK : FACE_FRONT;
    const mesh_face_t face = {
        .colour = {(uint16_t)(given->finish.colour >> 16), (uint16_t)given->finish.colour},
        .node = (uint16_t)node,
        .first_corner = (uint16_t)COUNT_IN(builder->corners, uint16_t),
        .corner_count = (uint16_t)given->count,
        .material = (uint16_t)given->finish.material,
        .opacity_percent = given->finish.opacity_percent,
        .sides = given->is_two_sided ? FACE_BOTH_SIDES : side};
    bytes_add(&builder->faces, &face, sizeof face);
    for (size_t i = 0; i < (size_t)padded_corners(face.corner_count); i++) {
        const uint16_t vertex = vertex_for(builder, given->corners[i < given->count ? i : 0]);
        bytes_add(&builder->corners, &vertex, sizeof vertex);
    }
}

static void push(mesh_builder_t *builder, size_t *first, size_t piece)
{
    builder->pieces[piece].next = *first;
    *first = piece;
}

static void cut_in_two(mesh_builder_t *builder, size_t firsts[2], size_t index, plane_t plane)
{
    piece_t *front = &builder->pieces[index];
    piece_t *back = &builder->pieces[builder->piece_count];
    *back = *front;
    back->face = shape_face_part(&front->face, dvec3_times(plane.normal, -1), -plane.distance);
    front->face = shape_face_part(&front->face, plane.normal, plane.distance);
    push(builder, &firsts[IN_FRONT], index);
    push(builder, &firsts[BEHIND], builder->piece_count++);
}

static int16_t as_ratio(double share)
{
    return (int16_t)lround(share * ONE);
}

/* Returns false if the mesh passes a limit. */
static bool build_node(mesh_builder_t *builder, size_t index, size_t *node_count)
{
    gather(builder, index);
    size_t source = NO_PIECE;
    const plane_t plane = choose_plane(builder, &source);
    mesh_node_t node = {
        {as_ratio(plane.normal.x), as_ratio(plane.normal.y), as_ratio(-plane.normal.z)},
        in_steps(builder, plane.distance),
        .first_face = (uint16_t)COUNT_IN(builder->faces, mesh_face_t)};
    size_t firsts[2] = {NO_PIECE, NO_PIECE};
    for (size_t i = 0; i < builder->member_count; i++) {
        const piece_t *piece = member(builder, i);
        const reach_t reach = reach_of(builder, piece, plane);
        if (builder->members[i].piece == source || reach.side == IN_PLANE) {
            add_face(builder, index, plane, piece);
            node.face_count++;
        } else if (reach.crossing <= builder->slack_metres ||
                   piece->face.count == MAX_SHAPE_CORNERS) {
            push(builder, &firsts[reach.side], builder->members[i].piece);
        } else if (builder->piece_count < MAX_MESH_FACES) {
            cut_in_two(builder, firsts, builder->members[i].piece, plane);
        } else {
            return false;
        }
    }
    for (size_t side = 0; side < 2; side++) {
        node.children[side] = firsts[side] != NO_PIECE ? (uint16_t)*node_count : NO_NODE;
        if (firsts[side] != NO_PIECE)
            builder->first_pieces[(*node_count)++] = firsts[side];
    }
    bytes_add(&builder->nodes, &node, sizeof node);
    return *node_count + 2 <= NO_NODE && COUNT_IN(builder->corners, uint16_t) <= UINT16_MAX &&
           COUNT_IN(builder->vertices, mesh_vertex_t) <= MAX_MESH_VERTICES;
}

static void clear(mesh_builder_t *builder)
{
    hash_index_free(&builder->vertex_places);
    bytes_free(&builder->vertices);
    bytes_free(&builder->corners);
    bytes_free(&builder->faces);
    bytes_free(&builder->nodes);
}

/* What has no area is left out. */
static void take_faces(mesh_builder_t *builder, const shape_t *shape)
{
    builder->piece_count = 0;
    builder->first_pieces[0] = NO_PIECE;
    for (size_t i = 0; i < shape_face_count(shape); i++) {
        const shape_face_t *face = shape_face(shape, i);
        const dvec3_t area = face_area_vector(face->corners, face->count);
        const dvec3_t normal = dvec3_unit(area);
        if (dvec3_length(area) <= builder->step_metres * builder->step_metres)
            continue;
        builder->pieces[builder->piece_count] = (piece_t){
            *face, {normal, dvec3_dot(normal, face->corners[0])}, .area = dvec3_length(area)};
        push(builder, &builder->first_pieces[0], builder->piece_count++);
    }
}

static bool build_tree(mesh_builder_t *builder, const shape_t *shape)
{
    clear(builder);
    take_faces(builder, shape);
    bool ok = builder->piece_count != 0;
    for (size_t node = 0, count = 1; ok && node < count; node++)
        ok = build_node(builder, node, &count);
    return ok;
}

static double radius_of(const shape_t *shape)
{
    double radius = 0;
    for (size_t i = 0; i < shape_face_count(shape); i++) {
        const shape_face_t *face = shape_face(shape, i);
        for (size_t corner = 0; corner < face->count; corner++)
            radius = fmax(radius, dvec3_length(face->corners[corner]));
    }
    return radius;
}

static void add_words(bytes_t *words, object_header_t header, const mesh_builder_t *builder)
{
    header.vertex_count = (uint16_t)COUNT_IN(builder->vertices, mesh_vertex_t);
    header.corner_count = (uint16_t)COUNT_IN(builder->corners, uint16_t);
    header.face_count = (uint16_t)COUNT_IN(builder->faces, mesh_face_t);
    header.node_count = (uint16_t)COUNT_IN(builder->nodes, mesh_node_t);
    mesh_count_faces_under(ITEMS_IN(builder->nodes, mesh_node_t), header.node_count);
    bytes_add(words, &header, sizeof header);
    bytes_add(words, builder->vertices.data, builder->vertices.size);
    bytes_add(words, builder->corners.data, builder->corners.size);
    bytes_add(words, builder->faces.data, builder->faces.size);
    bytes_add(words, builder->nodes.data, builder->nodes.size);
}

const char *mesh_builder_add_object(bytes_t *words, object_header_t header, const shape_t *shape)
{
    /* A detailed model has no room for every cut. It does without the slightest first, which can
     * put only a sliver of a face out of order. */
    static const int32_t slack_steps[] = {FLAT_STEPS, 100, 400, 1600, UINT16_MAX};
    enum { MOST_STEPS = INT16_MAX - 2 }; /* leaves room for rounding */
    mesh_builder_t *builder = memory_zeroed(1, sizeof *builder);
    header.step = (uint16_t)(radius_of(shape) * METRE / MOST_STEPS + 1);
    builder->step_metres = (double)header.step / METRE;
    bool ok = false;
    for (size_t i = 0; i < COUNT_OF(slack_steps) && !ok; i++) {
        builder->slack_metres = slack_steps[i] * builder->step_metres;
        ok = build_tree(builder, shape);
    }
    if (ok)
        add_words(words, header, builder);
    const char *problem = builder->piece_count == 0
                              ? "none of its faces has any area"
                              : "it has more than 16384 vertices or 65535 corners; simplify it";
    clear(builder);
    memory_free(builder);
    return ok ? NULL : problem;
}
