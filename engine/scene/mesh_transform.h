/* How a sprite's mesh is turned and lit, for a model that draws its faces. */
#ifndef ENGINE_SCENE_MESH_TRANSFORM_H
#define ENGINE_SCENE_MESH_TRANSFORM_H

#include "engine/art/face_order.h"
#include "engine/scene/scene.h"

/* The way to the sun, from the camera. */
enum { SUNWARD_X = PERCENT(-42), SUNWARD_Y = PERCENT(76), SUNWARD_Z = PERCENT(-50) };

typedef struct {
    ratio_t rows[3][3];
} mesh_rotation_t;

typedef struct {
    int64_t matrix[3][4]; /* from a vertex; gives ONE for each length unit from the camera */
    int64_t eye[3];       /* the camera in the mesh's own space, in vertex steps */
    ratio_t light[3];     /* the way to the sun, likewise */
} mesh_transform_t;

/* By the sprite's own angles, or by its orientation in a stunt scene. */
mesh_rotation_t sprite_rotation(const sprite_t *sprite);
mesh_rotation_t basis_rotation(const basis_t *turn);

/* The sprite must have a size, and the mesh a vertex. */
mesh_transform_t mesh_transform_of(const sprite_t *sprite, const mesh_t *mesh,
                                   const mesh_rotation_t *rotation);

/* Of the side that shows in that order. */
static inline ratio_t mesh_face_brightness(const mesh_transform_t *transform, const mesh_t *mesh,
                                           const face_order_t *order, const mesh_face_t *face)
{
    enum { AMBIENT = PERCENT(78), SUNLIGHT = PERCENT(36) };
    const int16_t *normal = mesh->nodes[face->node].normal;
    const ratio_t facing = (normal[0] * transform->light[0] + normal[1] * transform->light[1] +
                            normal[2] * transform->light[2]) /
                           ONE;
    return AMBIENT + fixed_mul(SUNLIGHT, order->is_behind[face->node] ? -facing : facing);
}

#endif
