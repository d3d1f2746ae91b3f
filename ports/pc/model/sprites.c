/* Draws a sprite straight from its mesh, in perspective, so that it is sharp at any size. */
#include "engine/scene/posture.h"
#include "ports/pc/model/painter.h"

enum { FOOT_SHADE = PERCENT(17) };

/* A sprite on its way to the canvas. */
typedef struct {
    const sprite_t *sprite;
    const mesh_t *mesh;
    bool is_backdrop;
    tints_t tints;
    posture_t posture;
    bool is_cut; /* by the near plane, or by how far off the canvas it goes */
    int32_t clip_y;
    bool may_be_veiled;
    ink_t ink;
} model_t;

/* Projects every vertex. Returns false if nothing of the sprite can show. */
static bool place_vertices(painter_t *painter, model_t *model)
{
    __builtin_memcpy(painter->projection.matrix, model->posture.matrix,
                     sizeof model->posture.matrix);
    box_t box = EMPTY_BOX;
    const length_t nearest =
        painter->tools->project(painter->positions, &box, &painter->projection,
                                model->mesh->vertices, model->mesh->vertex_count);
    model->is_cut = nearest < NEAR_PLANE || !box_is_traceable(&box);
    model->ink.top_y = box.low.y;
    model->ink.bottom_y = box.high.y;
    if (model->may_be_veiled && (model->is_backdrop || nearest >= NEAR_PLANE))
        paint_veil(painter, &box,
                   model->is_backdrop ? SKY_NEARNESS + SMOOTHED
                                      : (int32_t)((INT64_C(1) << NEARNESS_BITS) / nearest));
    return model->is_cut || painter->tools->has_room(&painter->canvas, &box, model->clip_y);
}

/* A quick test with a sphere around the sprite, before any vertex is touched. */
static bool may_show(const painter_t *painter, const model_t *model)
{
    const sprite_t *sprite = model->sprite;
    const ratio_t scale = max32(abs32(sprite->scale[0]), max32(sprite->scale[1], sprite->scale[2]));
    const int64_t radius = (int64_t)model->mesh->radius * scale / ONE + sprite->pivot;
    const int64_t reach = radius + radius * abs32(sprite->shear_x) / ONE;
    const int64_t far_z = sprite->z + radius;
    return far_z > NEAR_PLANE && (abs32(sprite->x) - reach) * painter->projection.focal_length <
                                     far_z * painter->projection.centre.x;
}

/* A face's corners on the canvas, cut at the near plane. */
static int32_t cut_outline(position_t corners[], const painter_t *painter, const mesh_t *mesh,
                           const mesh_face_t *face)
{
    const projection_t *projection = &painter->projection;
    const uint16_t *indices = &mesh->corners[face->first_corner];
    int32_t count = 0;
    for (size_t i = 0, last = face->corner_count - 1U; i < face->corner_count; last = i++) {
        length_t a[3];
        length_t b[3];
        for (size_t axis = 0; axis < 3; axis++) {
            a[axis] = projection_length(projection, axis, &mesh->vertices[indices[last]]);
            b[axis] = projection_length(projection, axis, &mesh->vertices[indices[i]]);
        }
        if ((a[2] < NEAR_PLANE) != (b[2] < NEAR_PLANE)) {
            const int64_t part = NEAR_PLANE - a[2];
            const int64_t whole = b[2] - a[2];
            corners[count++] =
                projection_place(projection, (length_t)(a[0] + (b[0] - a[0]) * part / whole),
                                 (length_t)(a[1] + (b[1] - a[1]) * part / whole), NEAR_PLANE);
        }
        if (b[2] >= NEAR_PLANE)
            corners[count++] = painter->positions[indices[i]];
    }
    return count;
}

static ink_t ink_of(const painter_t *painter, const model_t *model, const mesh_face_t *face)
{
    const sprite_t *sprite = model->sprite;
    const ratio_t brightness =
        model->is_backdrop ? ONE : posture_brightness(&model->posture, model->mesh, face);
    const colour_t colour = pigment_colour(
        &(pigment_t){(material_t)face->material, face->colour, brightness}, &model->tints);
    ink_t ink = model->ink;
    /* A skyline pales toward its foot; a solid thing darkens there, where less light reaches. */
    if (model->is_backdrop) {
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

static void paint_face(const painter_t *painter, const model_t *model, const mesh_face_t *face)
{
    const shape_t shape = {painter->positions, &model->mesh->corners[face->first_corner],
                           face->corner_count, model->clip_y};
    outline_t outline;
    if (painter->tools->trace(&outline, &painter->canvas, &shape)) {
        const ink_t ink = ink_of(painter, model, face);
        painter->tools->fill(&painter->canvas, &outline, &ink);
    }
}

static void paint_cut_face(const painter_t *painter, const model_t *model, const mesh_face_t *face)
{
    position_t corners[2 * MAX_FACE_CORNERS];
    const int32_t count = cut_outline(corners, painter, model->mesh, face);
    const ink_t ink = ink_of(painter, model, face);
    paint_polygon(painter, corners, count, &ink, model->clip_y);
}

/* `turn` is NULL for one that goes by its own angles. */
static void paint_model(painter_t *painter, const sprite_t *sprite, const basis_t *turn,
                        int32_t clip_y)
{
    model_t model = {
        .sprite = sprite,
        .mesh = &meshes[sprite->art],
        .is_backdrop = sprite->theme == NULL,
        .tints = scene_tints(painter->scene, sprite),
        .clip_y = clip_y,
        .may_be_veiled = turn != NULL,
        .ink = {.samples = canvas_samples(sprite->opacity, sprite->grain)},
    };
    const bool has_size = sprite->scale[0] != 0 && sprite->scale[1] != 0 && sprite->scale[2] != 0;
    if (model.mesh->vertex_count == 0 || model.ink.samples == 0 || !has_size ||
        !may_show(painter, &model))
        return;
    const rotation_t rotation = turn != NULL ? turn_rotation(turn) : sprite_rotation(sprite);
    model.posture = posture_of(sprite, &rotation);
    if (!place_vertices(painter, &model))
        return;
    const size_t count = order_faces(&painter->order, model.mesh, model.posture.eye);
    for (size_t i = 0; i < count; i++)
        (model.is_cut ? paint_cut_face : paint_face)(painter, &model,
                                                     &model.mesh->faces[painter->order.faces[i]]);
}

void paint_sprite(painter_t *painter, const sprite_t *sprite, int32_t clip_y)
{
    paint_model(painter, sprite, NULL, clip_y);
}

void paint_placed_sprite(painter_t *painter, const sprite_t *sprite, const basis_t *turn)
{
    paint_model(painter, sprite, turn, MAX_POSITION);
}
