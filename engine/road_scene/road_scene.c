#include "engine/road_scene/road_scene.h"

#include "engine/road/attitude.h"

body_t road_body_at_frame(const frame_spec_t *spec, const body_t *before, const body_t *after)
{
    if (spec->share == 0)
        return *before;
    body_t body = *before;
    const gap_t gap = course_gap(spec->setup, before, after);
    if (gap.parted || gap.along < 0 || gap.along > SEGMENT_LENGTH)
        return body;
    body.speed = fixed_mix(before->speed, after->speed, spec->share);
    body.side_speed = fixed_mix(before->side_speed, after->side_speed, spec->share);
    body.offset += fixed_scale(gap.across, spec->share);
    course_advance(spec->setup, &body, fixed_scale(gap.along, spec->share));
    return body;
}

static void build(scene_t *scene, const frame_spec_t *spec)
{
    const road_car_t *before = &spec->before->road.cars[spec->car];
    const road_car_t *after = &spec->after->road.cars[spec->car];
    road_strip_t strip;
    strip.setup = spec->setup;
    strip.scene = scene;
    strip.body = road_body_at_frame(spec, &before->body, &after->body);
    const camera_rig_t rig = road_camera_rig(spec, scene->detail, &strip.body);
    strip.camera = rig.camera;
    scene->focal_length = rig.focal_length;
    scene->horizon = rig.horizon;
    scene->heading = angle_between(before->handling.heading, after->handling.heading, spec->share);

    scene_set_sky(scene, road_sky_at(spec->setup, &strip.body));
    road_strip_trace(&strip);
    scene->sprite_capacity = scene->detail->sprites;
    if (rig.is_inside)
        scene_add_cockpit(scene, spec, attitude_of(before, spec->before->race.tick).lift);
    scene_add_vehicles(&strip, spec, rig.is_inside);
    scene_add_roadside(&strip, spec);
    if (scene->detail->backdrop_sprites != 0)
        scene_add_backdrop(scene);
}

const scene_builder_t road_scene_builder = {.build = build};
