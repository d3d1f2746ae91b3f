/* Chooses between a sprite's mesh and its impostor. As it comes nearer, the mesh fades in over the
 * impostor. */
#include "ports/pc/model/impostor.h"

enum {
    LEAST_FACES = 40, /* fewer cost no more than an image */
    /* A mesh becomes an image when the square of its radius is less than this for each face. Any
     * more, and the blur of blending would show. */
    FACE_AREA = SUBPIXELS * SUBPIXELS / 2,
    GHOST_FACE_AREA = 4 * FACE_AREA, /* they are translucent, and come in crowds */
    FULL_HEIGHT = 1080,              /* in a higher picture, that grows in step */
    NEAREST_RADII = 24,              /* any nearer, and perspective would show within it */
    MOST_STRETCH = PERCENT(150),
};

/* In lengths; or 0 if no image would do for it. */
static length_t impostor_radius(const pc_instance_t *instance)
{
    const ratio_t *scale = instance->sprite->scale;
    const ratio_t most = max32(abs32(scale[0]), max32(scale[1], scale[2]));
    const ratio_t least = min32(abs32(scale[0]), min32(scale[1], scale[2]));
    if (instance->mesh->face_count < LEAST_FACES || most > (int64_t)least * MOST_STRETCH / ONE)
        return 0;
    return canvas_limit((int64_t)instance->mesh->bounds.radius * instance->mesh->step *
                        ((int64_t)abs32(scale[0]) + scale[1]) / (2 * ONE));
}

/* A mesh's light turns to an image's as it goes further off, at the same distance for any size of
 * picture. `nearness` is 0 where it may become one. */
static void turn_light(pc_instance_t *instance, const impostor_t *impostor, ratio_t nearness)
{
    ratio_t *own = instance->transform.light;
    const vector_t light =
        vector_mix(impostor_light(impostor), (vector_t){own[0], own[1], own[2]}, nearness);
    own[0] = light.x;
    own[1] = light.y;
    own[2] = light.z;
}

/* The image keeps the pair as opaque as either alone, almost to the end of the fade. */
static ratio_t opacity_behind(ratio_t opacity, ratio_t mesh_share)
{
    return fixed_mul(
        opacity,
        fixed_share(ONE - mesh_share, ONE - fixed_mul(mesh_share, min32(opacity, PERCENT(90)))));
}

void pc_paint_sprite(pc_painter_t *painter, const sprite_t *sprite, const basis_t *turn,
                     int32_t clip_y)
{
    pc_instance_t instance;
    if (!pc_place_sprite(&instance, painter, sprite, turn, clip_y))
        return;
    const pc_instance_t *placed = &instance;
    impostor_t impostor;
    impostor.instance = placed;
    impostor.centre = transform_vertex(placed->transform.matrix, &instance.mesh->bounds.centre);
    const length_t size = impostor_radius(&instance);
    const length_t z = impostor.centre.z;
    if (size == 0 || z < NEAR_PLANE || size > z / NEAREST_RADII * 2) {
        pc_paint_mesh(painter, &instance, turn != NULL);
        return;
    }
    impostor_aim(&impostor, painter);
    turn_light(&instance, &impostor, fixed_share(size * NEAREST_RADII - z, z));
    const int32_t largest = (int32_t)fixed_root((uint64_t)instance.mesh->face_count *
                                                (sprite->is_ghost ? GHOST_FACE_AREA : FACE_AREA)) *
                            max32(painter->height, FULL_HEIGHT) / FULL_HEIGHT;
    const int32_t limit = min32(largest, painter->projection.focal_length / NEAREST_RADII);
    const int32_t radius = (int32_t)((int64_t)size * painter->projection.focal_length / z);
    if (radius < SUBPIXELS / 8)
        return;
    const ratio_t mesh_share = ONE - fixed_share(limit - radius, fixed_scale(limit, LEVEL_FADE));
    instance.opacity = opacity_behind(sprite->opacity, mesh_share);
    if (mesh_share == ONE || !impostor_choose_taps(painter, &impostor, radius, largest)) {
        instance.opacity = sprite->opacity;
        pc_paint_mesh(painter, &instance, turn != NULL);
        return;
    }
    if (turn != NULL)
        pc_mask_by_depth(painter, &impostor.box, pc_masking_depth(placed, z - size * 5 / 4));
    instance.opacity = fixed_mul(sprite->opacity, mesh_share);
    pc_paint_mesh(painter, &instance, false);
    impostor_list(painter, &impostor);
}
