#include "engine/scene/mesh_transform.h"

mesh_rotation_t sprite_rotation(const sprite_t *sprite)
{
    const ratio_t sy = fixed_sin(sprite->yaw);
    const ratio_t cy = fixed_cos(sprite->yaw);
    const ratio_t sp = fixed_sin(sprite->pitch);
    const ratio_t cp = fixed_cos(sprite->pitch);
    const ratio_t sr = fixed_sin(sprite->roll);
    const ratio_t cr = fixed_cos(sprite->roll);
    const ratio_t sp_sr = fixed_mul(sp, sr);
    const ratio_t sp_cr = fixed_mul(sp, cr);
    return (mesh_rotation_t){{
        {fixed_mul(cy, cr) + fixed_mul(sy, sp_sr), fixed_mul(cy, sr) - fixed_mul(sy, sp_cr),
         fixed_mul(sy, cp)},
        {-fixed_mul(cp, sr), fixed_mul(cp, cr), sp},
        {fixed_mul(cy, sp_sr) - fixed_mul(sy, cr), -fixed_mul(sy, sr) - fixed_mul(cy, sp_cr),
         fixed_mul(cy, cp)},
    }};
}

mesh_rotation_t basis_rotation(const basis_t *turn)
{
    return (mesh_rotation_t){{{turn->right.x, turn->up.x, turn->ahead.x},
                              {turn->right.y, turn->up.y, turn->ahead.y},
                              {turn->right.z, turn->up.z, turn->ahead.z}}};
}

static void find_eye_and_light(mesh_transform_t *transform, const sprite_t *sprite,
                               const mesh_t *mesh, const mesh_rotation_t *rotation)
{
    static const ratio_t sun[3] = {SUNWARD_X, SUNWARD_Y, SUNWARD_Z};
    const int64_t eye[3] = {-sprite->x + (int64_t)sprite->shear_x * sprite->z / ONE,
                            -sprite->y - sprite->pivot + (int64_t)sprite->shear_y * sprite->z / ONE,
                            -sprite->z};
    for (size_t axis = 0; axis < 3; axis++) {
        int64_t turned = axis == 1 ? (int64_t)sprite->pivot * ONE : 0;
        ratio_t light = 0;
        for (size_t i = 0; i < 3; i++) {
            turned += rotation->rows[i][axis] * eye[i];
            light += fixed_mul(rotation->rows[i][axis], sun[i]);
        }
        transform->eye[axis] = turned / sprite->scale[axis] / mesh->step;
        transform->light[axis] = toward(side_of(sprite->scale[axis]), light);
    }
}

mesh_transform_t mesh_transform_of(const sprite_t *sprite, const mesh_t *mesh,
                                   const mesh_rotation_t *rotation)
{
    const ratio_t shears[3] = {sprite->shear_x, sprite->shear_y, 0};
    const length_t origin[3] = {sprite->x, sprite->y + sprite->pivot, sprite->z};
    mesh_transform_t transform;
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            const int64_t sheared =
                rotation->rows[row][column] + fixed_mul(shears[row], rotation->rows[2][column]);
            transform.matrix[row][column] = sheared * sprite->scale[column] * mesh->step / ONE;
            if (column == 1)
                transform.matrix[row][3] = (int64_t)origin[row] * ONE - sheared * sprite->pivot;
        }
    }
    find_eye_and_light(&transform, sprite, mesh, rotation);
    return transform;
}
