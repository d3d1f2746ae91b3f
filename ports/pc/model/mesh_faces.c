/* Draws a sprite straight from its mesh, in perspective, so that it is sharp at any size. */
#include "ports/pc/model/painter.h"

enum { FOOT_SHADE = PERCENT(17) };

/* A quick test with a sphere around the sprite, before any vertex is touched. */
static bool may_show(const pc_painter_t *painter, const pc_instance_t *instance)
{
    const sprite_t *sprite = instance->sprite;
    const ratio_t scale = max32(abs32(sprite->scale[0]), max32(sprite->scale[1], sprite->scale[2]));
    const int64_t radius = (int64_t)instance->mesh->radius * scale / ONE + sprite->pivot;
    const int64_t reach = radius + radius * abs32(sprite->shear_x) / ONE;
    const int64_t far_z = sprite->z + radius;
    return far_z > NEAR_PLANE && (abs32(sprite->x) - reach) * painter->projection.focal_length <
                                     far_z * painter->projection.centre.x;
}

bool pc_place_sprite(pc_instance_t *instance, const pc_painter_t *painter, const sprite_t *sprite,
                     const basis_t *turn, int32_t clip_y)
{
    instance->sprite = sprite;
    instance->mesh = track_mesh(painter->scene->track, sprite->art);
    const bool has_size = sprite->scale[0] != 0 && sprite->scale[1] != 0 && sprite->scale[2] != 0;
    if (instance->mesh->vertex_count == 0 || sprite->opacity <= 0 || !has_size ||
        !may_show(painter, instance))
        return false;
    const mesh_rotation_t rotation = turn != NULL ? basis_rotation(turn) : sprite_rotation(sprite);
    instance->transform = mesh_transform_of(sprite, instance->mesh, &rotation);
    instance->tints = scene_tints(painter->scene, sprite);
    instance->opacity = sprite->opacity;
    instance->haze = sprite->haze;
    instance->clip_y = clip_y;
    return true;
}

/* Keeps what is above the camera's level. Returns how many corners are left. */
static int32_t clip_to_horizon(vector_t kept[], const vector_t corners[], int32_t count,
                               vector_t up)
{
    int32_t total = 0;
    for (int32_t i = 0, last = count - 1; i < count; last = i++) {
        const length_t heights[2] = {vector_dot(corners[last], up), vector_dot(corners[i], up)};
        if ((heights[0] < 0) != (heights[1] < 0))
            kept[total++] =
                vector_add(corners[last], vector_times(vector_sub(corners[i], corners[last]),
                                                       heights[0], heights[0] - heights[1]));
        if (heights[1] >= 0)
            kept[total++] = corners[i];
    }
    return total;
}

/* A face's corners on the canvas, cut at the near plane, and at the horizon if `up` is not NULL. */
static int32_t clip_face(point2d_t corners[MAX_EDGES], const pc_painter_t *painter,
                         const pc_instance_t *instance, const mesh_face_t *face, const vector_t *up)
{
    const mesh_t *mesh = instance->mesh;
    vector_t whole[4 * MAX_FACE_CORNERS];
    vector_t ahead[2 * MAX_FACE_CORNERS];
    for (size_t i = 0; i < face->corner_count; i++)
        whole[i] = transform_vertex(instance->transform.matrix,
                                    &mesh->vertices[mesh->corners[face->first_corner + i]]);
    int32_t count = clip_to_near_plane(ahead, whole, face->corner_count, NEAR_PLANE);
    const vector_t *kept = ahead;
    if (up != NULL) {
        count = min32(clip_to_horizon(whole, ahead, count, *up), MAX_EDGES);
        kept = whole;
    }
    for (int32_t i = 0; i < count; i++)
        corners[i] = projection_place(&painter->projection, kept[i].x, kept[i].y,
                                      max32(kept[i].z, NEAR_PLANE));
    return count;
}

/* What is left of a colour once haze or shade is mixed in, and what those add. */
typedef struct {
    uint32_t weight;       /* in 256ths */
    uint32_t outer, inner; /* red and blue, and green, as colour_mix sums them */
} tinting_t;

static tinting_t tinting_of(colour_t shade, ratio_t shading, colour_t haze, ratio_t hazing)
{
    const uint32_t weight = (uint32_t)fixed_mul(ONE - shading, ONE - hazing) / (ONE / 256);
    const uint32_t hazed = (uint32_t)hazing / (ONE / 256);
    const uint32_t shaded = 256 - weight - hazed;
    return (tinting_t){weight, (haze & 0xFF00FF) * hazed + (shade & 0xFF00FF) * shaded + 0x800080,
                       (haze & 0x00FF00) * hazed + (shade & 0x00FF00) * shaded + 0x008000};
}

static colour_t tinted(colour_t colour, const tinting_t *tinting)
{
    return (((colour & 0xFF00FF) * tinting->weight + tinting->outer) >> 8 & 0xFF00FF) |
           (((colour & 0x00FF00) * tinting->weight + tinting->inner) >> 8 & 0x00FF00);
}

/* What the inks of a mesh's faces share. */
typedef struct {
    const pc_instance_t *instance;
    const face_order_t *order;
    pc_ink_t ink;           /* of an opaque face, but for its colours */
    tinting_t top, feet[2]; /* the second for what the light does not fall on */
} mesh_ink_t;

/* A skyline pales toward its foot; a solid thing darkens there, where less light reaches. */
static mesh_ink_t start_inking(const pc_painter_t *painter, const pc_instance_t *instance,
                               const pc_box_t *box)
{
    const bool is_backdrop = instance->sprite->theme == NULL;
    const tinting_t hazed = tinting_of(painter->haze, 0, painter->haze, instance->haze);
    return (mesh_ink_t){
        instance,
        &painter->order,
        {.top_y = box->low.y,
         .bottom_y = box->high.y,
         .samples = canvas_samples(instance->opacity, instance->sprite->grain)},
        is_backdrop ? tinting_of(COLOUR_BLACK, 0, COLOUR_BLACK, 0) : hazed,
        {is_backdrop ? hazed : tinting_of(SHADE_COLOUR, FOOT_SHADE, painter->haze, instance->haze),
         hazed}};
}

static inline __attribute__((always_inline)) pc_ink_t ink_of(const mesh_ink_t *shared,
                                                             const mesh_face_t *face)
{
    const pc_instance_t *instance = shared->instance;
    const ratio_t brightness =
        instance->sprite->theme == NULL
            ? ONE
            : mesh_face_brightness(&instance->transform, instance->mesh, shared->order, face);
    const colour_t colour =
        pigment_colour(&(pigment_t){(material_t)face->material, mesh_face_colour(face), brightness},
                       &instance->tints);
    pc_ink_t ink = shared->ink;
    ink.top = tinted(colour, &shared->top);
    ink.bottom = tinted(colour, &shared->feet[(LIT_MATERIALS >> face->material & 1) == 0]);
    if (face->opacity_percent != 100)
        ink.samples = canvas_samples(instance->opacity * face->opacity_percent / 100,
                                     instance->sprite->grain);
    return ink;
}

void pc_paint_faces(pc_painter_t *painter, const pc_instance_t *instance, const pc_box_t *box)
{
    const mesh_t *mesh = instance->mesh;
    pc_list_t *list = painter->list;
    uint16_t *faces = painter->order.faces;
    size_t count = order_faces(&painter->order, mesh, instance->transform.eye);
    const mesh_face_t *last = &mesh->faces[mesh->face_count - 1];
    const int32_t edges = last->first_corner + padded_corners(last->corner_count);
    if (!pc_list_has_room(list, max32((int32_t)count, units_for(edges, ITEM_EDGES))))
        return;
    pc_item_t *items = &list->items[list->item_count];
    count = painter->kernels->trace(list, painter->positions, mesh, faces, count, instance->clip_y);
    const mesh_ink_t shared = start_inking(painter, instance, box);
    pc_gradient_t gradient = gradient_of(&shared.ink);
    for (size_t i = 0; i < count; i++) {
        const pc_ink_t ink = ink_of(&shared, &mesh->faces[faces[i]]);
        gradient.top = ink.top;
        gradient.bottom = ink.bottom;
        items[i].fill.gradient = gradient;
        items[i].fill.samples = ink.samples;
    }
}

/* For a mesh that a plane cuts, or that goes too far off the picture to be traced. */
static void paint_cut_faces(pc_painter_t *painter, const pc_instance_t *instance,
                            const pc_box_t *box, const vector_t *up)
{
    const mesh_ink_t shared = start_inking(painter, instance, box);
    const size_t count = order_faces(&painter->order, instance->mesh, instance->transform.eye);
    for (size_t i = 0; i < count; i++) {
        const mesh_face_t *face = &instance->mesh->faces[painter->order.faces[i]];
        point2d_t corners[MAX_EDGES];
        const int32_t corner_count = clip_face(corners, painter, instance, face, up);
        const pc_ink_t ink = ink_of(&shared, face);
        pc_paint_polygon(painter, corners, corner_count, &ink, instance->clip_y);
    }
}

/* Returns the least distance ahead. */
static length_t place_vertices(pc_painter_t *painter, const pc_instance_t *instance, pc_box_t *box)
{
    __builtin_memcpy(painter->projection.matrix, instance->transform.matrix,
                     sizeof instance->transform.matrix);
    *box = PC_EMPTY_BOX;
    return painter->kernels->project(painter->positions, box, &painter->projection,
                                     instance->mesh->vertices, instance->mesh->vertex_count);
}

static bool is_traceable(const pc_box_t *box, length_t nearest)
{
    return nearest >= NEAR_PLANE && min32(box->low.x, box->low.y) >= -TRACE_REACH &&
           max32(box->high.x, box->high.y) <= TRACE_REACH;
}

void pc_paint_mesh(pc_painter_t *painter, const pc_instance_t *instance, bool is_masked)
{
    if (instance->opacity < ONE / (2 * SAMPLES))
        return;
    pc_box_t box;
    const length_t nearest = place_vertices(painter, instance, &box);
    if (is_masked && nearest >= NEAR_PLANE)
        pc_mask_by_depth(painter, &box, pc_masking_depth(instance, nearest));
    pc_patch_t patch;
    if (!is_traceable(&box, nearest))
        paint_cut_faces(painter, instance, &box, NULL);
    else if (pc_list_patch(&patch, painter->list, &box, instance->clip_y))
        pc_paint_faces(painter, instance, &box);
}

void pc_paint_backdrop(pc_painter_t *painter, int32_t clip_y)
{
    const scene_t *scene = painter->scene;
    const stunt_scene_t *stunt = scene->stunt;
    for (int32_t i = 0; i < scene->backdrop_count; i++) {
        pc_instance_t instance;
        if (!pc_place_sprite(&instance, painter, &scene->backdrop[i],
                             stunt != NULL ? &stunt->backdrop_turns[i] : NULL, clip_y))
            continue;
        if (stunt == NULL) {
            pc_paint_mesh(painter, &instance, false);
            continue;
        }
        const vector_t up = basis_from_world(&stunt->camera, VECTOR_UP);
        pc_box_t box;
        const length_t nearest = place_vertices(painter, &instance, &box);
        pc_mask_by_depth(painter, &box, INT32_MAX);
        /* A skyline stands on the horizon, and only the sun and stars go below it. */
        if (is_traceable(&box, nearest) && art_describe(instance.sprite->art)->role == ROLE_SKYLINE)
            pc_paint_faces(painter, &instance, &box);
        else
            paint_cut_faces(painter, &instance, &box, &up);
    }
}

length_t pc_masking_depth(const pc_instance_t *instance, length_t nearest)
{
    /* From beneath, what it stands on is in the way, though no nearer than it is. */
    const int64_t *eye = instance->transform.eye;
    const int64_t level = (eye[0] < 0 ? -eye[0] : eye[0]) + (eye[2] < 0 ? -eye[2] : eye[2]);
    const length_t z = instance->sprite->z;
    return -4 * eye[1] > level && z > nearest ? z + 2 * (z - nearest) : nearest;
}

void pc_mask_by_depth(const pc_painter_t *painter, const pc_box_t *box, length_t z)
{
    pc_patch_t patch;
    if (pc_list_has_room(painter->list, 1) &&
        pc_list_patch(&patch, painter->list, box, MAX_POSITION))
        pc_list_add(painter->list, ITEM_DEPTH_MASK, &patch, 0)->inv_depth =
            (int32_t)((INT64_C(1) << INV_DEPTH_BITS) / z);
}
