/* Draws a sprite straight from its mesh, in perspective, so that it is sharp at any size. */
#include "engine/scene/mesh_transform.h"
#include "ports/pc/model/painter.h"

enum { FOOT_SHADE = PERCENT(17) };

/* A sprite on its way to the canvas. */
typedef struct {
    const sprite_t *sprite;
    const mesh_t *mesh;
    bool is_backdrop;
    tints_t tints;
    mesh_transform_t transform;
    bool is_cut; /* by the near plane, or by how far off the canvas it goes */
    int32_t clip_y;
    bool is_depth_tested;
    pc_ink_t ink;
} instance_t;

/* Projects every vertex. Returns false if nothing of the sprite can show. */
static bool place_vertices(pc_painter_t *painter, instance_t *instance)
{
    __builtin_memcpy(painter->projection.matrix, instance->transform.matrix,
                     sizeof instance->transform.matrix);
    pc_box_t box = PC_EMPTY_BOX;
    const length_t nearest =
        painter->kernels->project(painter->positions, &box, &painter->projection,
                                  instance->mesh->vertices, instance->mesh->vertex_count);
    instance->is_cut = nearest < NEAR_PLANE || min32(box.low.x, box.low.y) < -TRACE_REACH ||
                       max32(box.high.x, box.high.y) > TRACE_REACH;
    instance->ink.top_y = box.low.y;
    instance->ink.bottom_y = box.high.y;
    if (instance->is_depth_tested && (instance->is_backdrop || nearest >= NEAR_PLANE))
        pc_mask_by_depth(painter, &box,
                         instance->is_backdrop
                             ? SKY_INV_DEPTH + ANTIALIASED
                             : (int32_t)((INT64_C(1) << INV_DEPTH_BITS) / nearest));
    return instance->is_cut ||
           painter->kernels->has_free_samples(&painter->canvas, &box, instance->clip_y);
}

/* A quick test with a sphere around the sprite, before any vertex is touched. */
static bool may_show(const pc_painter_t *painter, const instance_t *instance)
{
    const sprite_t *sprite = instance->sprite;
    const ratio_t scale = max32(abs32(sprite->scale[0]), max32(sprite->scale[1], sprite->scale[2]));
    const int64_t radius = (int64_t)instance->mesh->radius * scale / ONE + sprite->pivot;
    const int64_t reach = radius + radius * abs32(sprite->shear_x) / ONE;
    const int64_t far_z = sprite->z + radius;
    return far_z > NEAR_PLANE && (abs32(sprite->x) - reach) * painter->projection.focal_length <
                                     far_z * painter->projection.centre.x;
}

/* A face's corners on the canvas, cut at the near plane. */
static int32_t clip_face(point2d_t corners[], const pc_painter_t *painter, const mesh_t *mesh,
                         const mesh_face_t *face)
{
    const pc_projection_t *projection = &painter->projection;
    const uint16_t *indices = &mesh->corners[face->first_corner];
    int32_t count = 0;
    for (size_t i = 0, last = face->corner_count - 1U; i < face->corner_count; last = i++) {
        const vector_t a = transform_vertex(projection->matrix, &mesh->vertices[indices[last]]);
        const vector_t b = transform_vertex(projection->matrix, &mesh->vertices[indices[i]]);
        if ((a.z < NEAR_PLANE) != (b.z < NEAR_PLANE)) {
            const vector_t cut =
                vector_add(a, vector_times(vector_sub(b, a), NEAR_PLANE - a.z, b.z - a.z));
            corners[count++] = projection_place(projection, cut.x, cut.y, NEAR_PLANE);
        }
        if (b.z >= NEAR_PLANE)
            corners[count++] = painter->positions[indices[i]];
    }
    return count;
}

static pc_ink_t ink_of(const pc_painter_t *painter, const instance_t *instance,
                       const mesh_face_t *face)
{
    const sprite_t *sprite = instance->sprite;
    const ratio_t brightness =
        instance->is_backdrop ? ONE
                              : mesh_face_brightness(&instance->transform, instance->mesh, face);
    const colour_t colour = pigment_colour(
        &(pigment_t){(material_t)face->material, face->colour, brightness}, &instance->tints);
    pc_ink_t ink = instance->ink;
    /* A skyline pales toward its foot; a solid thing darkens there, where less light reaches. */
    if (instance->is_backdrop) {
        ink.top = colour;
        ink.bottom = colour_mix(colour, painter->haze, sprite->haze);
    } else {
        const bool glows = face->material != MATERIAL_PLAIN && face->material != MATERIAL_PAINT &&
                           face->material != MATERIAL_FOLIAGE && face->material != MATERIAL_STONE;
        ink.top = colour_mix(colour, painter->haze, sprite->haze);
        ink.bottom = glows ? ink.top
                           : colour_mix(colour_mix(colour, SHADE_COLOUR, FOOT_SHADE), painter->haze,
                                        sprite->haze);
    }
    if (face->opacity_percent != 100)
        ink.samples = canvas_samples(sprite->opacity * face->opacity_percent / 100, sprite->grain);
    return ink;
}

static void paint_face(const pc_painter_t *painter, const instance_t *instance,
                       const mesh_face_t *face)
{
    const pc_shape_t shape = {painter->positions, &instance->mesh->corners[face->first_corner],
                              face->corner_count, instance->clip_y};
    pc_edges_t edges;
    if (painter->kernels->trace(&edges, &painter->canvas, &shape)) {
        const pc_ink_t ink = ink_of(painter, instance, face);
        painter->kernels->fill(&painter->canvas, &edges, &ink);
    }
}

static void paint_cut_face(const pc_painter_t *painter, const instance_t *instance,
                           const mesh_face_t *face)
{
    point2d_t corners[2 * MAX_FACE_CORNERS];
    const int32_t count = clip_face(corners, painter, instance->mesh, face);
    const pc_ink_t ink = ink_of(painter, instance, face);
    pc_paint_polygon(painter, corners, count, &ink, instance->clip_y);
}

void pc_paint_sprite(pc_painter_t *painter, const sprite_t *sprite, const basis_t *turn,
                     int32_t clip_y)
{
    instance_t instance = {
        .sprite = sprite,
        .mesh = &meshes[sprite->art],
        .is_backdrop = sprite->theme == NULL,
        .tints = scene_tints(painter->scene, sprite),
        .clip_y = clip_y,
        .is_depth_tested = turn != NULL,
        .ink = {.samples = canvas_samples(sprite->opacity, sprite->grain)},
    };
    const bool has_size = sprite->scale[0] != 0 && sprite->scale[1] != 0 && sprite->scale[2] != 0;
    if (instance.mesh->vertex_count == 0 || instance.ink.samples == 0 || !has_size ||
        !may_show(painter, &instance))
        return;
    const mesh_rotation_t rotation = turn != NULL ? basis_rotation(turn) : sprite_rotation(sprite);
    instance.transform = mesh_transform_of(sprite, &rotation);
    if (!place_vertices(painter, &instance))
        return;
    const size_t count = order_faces(&painter->order, instance.mesh, instance.transform.eye);
    for (size_t i = 0; i < count; i++)
        (instance.is_cut ? paint_cut_face : paint_face)(
            painter, &instance, &instance.mesh->faces[painter->order.faces[i]]);
}
