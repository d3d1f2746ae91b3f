#include "engine/stunt_scene/free_camera.h"

enum {
    ORBIT_TICKS = SECONDS(12),
    /* A console's scenery is sprites, drawn from ground level; and a Mega-CD cannot tilt. */
    MOST_SPRITE_ELEVATION = DEGREES(42),
    MOST_LEVEL_ELEVATION = DEGREES(30),
};

#define CAMERA(bearing, elevation, distance_cm, up_cm, ahead_cm)             \
    {                                                                        \
        DEGREES(bearing), DEGREES(elevation), CENTIMETRES(distance_cm), ONE, \
        {                                                                    \
            0, CENTIMETRES(up_cm), CENTIMETRES(ahead_cm)                     \
        }                                                                    \
    }

free_camera_t free_camera_of(const frame_spec_t *spec)
{
    static const free_camera_t cameras[VIEW_COUNT] = {
        [VIEW_CHASE] = CAMERA(0, 12, 800, 50, 0),   [VIEW_RAISED] = CAMERA(0, 22, 1450, 50, 0),
        [VIEW_COCKPIT] = CAMERA(0, 12, 800, 50, 0), [VIEW_TV] = CAMERA(0, 22, 1450, 50, 0),
        [VIEW_ORBIT] = CAMERA(0, 13, 800, 40, 0),   [VIEW_OVERHEAD] = CAMERA(0, 66, 3400, 0, 500),
        [VIEW_SIDE] = CAMERA(90, 7, 700, 55, 40),
    };
    if (spec->camera != NULL)
        return *spec->camera;
    free_camera_t camera = cameras[spec->view];
    if (spec->view == VIEW_ORBIT)
        camera.bearing = scale_by(spec->before->race.tick % ORBIT_TICKS * ONE + spec->share, TURN,
                                  (int64_t)ORBIT_TICKS * ONE);
    return camera;
}

sight_line_t free_camera_sight_line(const free_camera_t *camera, const detail_t *detail,
                                    vector_t car, const basis_t *basis)
{
    angle_t elevation = camera->elevation;
    if (detail->is_narrow)
        elevation =
            min32(elevation, detail->keeps_level ? MOST_LEVEL_ELEVATION : MOST_SPRITE_ELEVATION);
    const length_t level = scale_by(camera->distance, fixed_cos(elevation), ONE);
    const vector_t own = {scale_by(level, fixed_sin(camera->bearing), ONE),
                          scale_by(camera->distance, fixed_sin(elevation), ONE),
                          -scale_by(level, fixed_cos(camera->bearing), ONE)};
    const vector_t target = vector_add(car, basis_to_world(basis, camera->aim));
    return (sight_line_t){vector_add(target, basis_to_world(basis, own)), target};
}

void free_camera_aim(scene_t *scene, sight_line_t line, ratio_t zoom)
{
    const vector_t gap = vector_sub(line.target, line.eye);
    const vector_t level = vector_level(gap);
    stunt_scene_t *stunt = scene->stunt;
    stunt->eye = line.eye;
    scene->focal_length = scene->detail->can_zoom ? zoom : ONE;
    if (!scene->detail->keeps_level) {
        stunt->camera = basis_facing(gap, VECTOR_UP);
        scene->horizon = PERCENT(54);
        return;
    }
    /* The horizon moves instead, to keep the target in place. */
    stunt->camera = basis_facing(level, VECTOR_UP);
    scene->horizon = max32(PERCENT(58) - fixed_share(-gap.y, vector_length(level)), 0);
    stunt->half_height = max32(LEVEL_HALF_HEIGHT, ONE - scene->horizon);
}
