#include "engine/road_model/road_model.h"

#include "engine/road_scene/road_scene.h"
#include "engine/stunt_scene/build.h"
#include "engine/stunt_scene/free_camera.h"

enum {
    MOST_RANGE = 640 * METRE,
    FACETS_FOR_HILLS = 4096, /* a model with fewer has no depth buffer either */
    BODY_HEIGHT = CENTIMETRES(55),
};

void road_model_add_shadow(scene_t *scene, const sprite_t *owner, int32_t art,
                           const road_pose_t *pose, length_t half_width, length_t half_depth)
{
    enum { LIFT = CENTIMETRES(4) };
    sprite_t *shadow = stunt_scene_add_sprite(scene, art, vector_move(pose->place, VECTOR_UP, LIFT),
                                              &pose->basis, scene->detail->shadow_range);
    if (shadow == NULL)
        return;
    shadow->scale[0] = half_width;
    shadow->scale[2] = half_depth;
    shadow->paint = SHADOW_COLOUR;
    shadow->opacity = fixed_mul(fixed_mul(shadow->opacity, owner->opacity),
                                art == ART_SQUARE_SHADOW ? VEHICLE_SHADOW_OPACITY : SHADOW_OPACITY);
    shadow->order = max32(shadow->order, owner->order + 1);
}

/* The camera goes by the road and not by the car, so a spin or a tumble does not throw it about. */
static sight_line_t aim_camera(scene_t *scene, const road_layout_t *layout,
                               const frame_spec_t *spec)
{
    const body_t *body = &layout->body;
    const station_t *station = road_layout_find(layout, body);
    road_pose_t pose = {.basis = basis_facing((vector_t){0, 0, -ONE}, VECTOR_UP)};
    if (station != NULL)
        pose = road_layout_pose(station, body->distance - station->mark.distance, body->offset);
    const free_camera_t camera = free_camera_of(spec);
    sight_line_t line = free_camera_sight_line(
        &camera, scene->detail, vector_move(pose.place, VECTOR_UP, BODY_HEIGHT), &pose.basis);
    line.eye.y = max32(line.eye.y, road_layout_height(layout, line.eye) + CAMERA_CLEARANCE);
    free_camera_aim(scene, line, camera.zoom);
    /* The skyline keeps to the race's compass, whichever way the stage began. */
    scene->heading =
        angle_wrap(angle_between(spec->before->road.cars[spec->car].handling.heading,
                                 spec->after->road.cars[spec->car].handling.heading, spec->share) -
                   pose.heading);
    return line;
}

/* Before a fork, it is that of the side that the car is on. */
static colour_t plain_colour(const road_layout_t *layout)
{
    const theme_blend_t left = road_theme_at(layout->setup, &layout->body, 0);
    const theme_blend_t right = road_theme_at(layout->setup, &layout->body, 1);
    return colour_mix(theme_blend_colour(&left, THEME_GROUND),
                      theme_blend_colour(&right, THEME_GROUND),
                      fixed_share(layout->body.offset + FORK_WEDGE, 2 * FORK_WEDGE));
}

static void build(scene_t *scene, const frame_spec_t *spec)
{
    const road_car_t *car = &spec->before->road.cars[spec->car];
    road_layout_t layout;
    layout.setup = spec->setup;
    layout.body = road_body_at_frame(spec, &car->body, &spec->after->road.cars[spec->car].body);
    layout.range = min32(scene->detail->stunt_range, MOST_RANGE);
    layout.has_hills = scene->detail->facets >= FACETS_FOR_HILLS;
    /* Between two ticks, the car may have left the stage that its state is on. */
    road_layout_trace(&layout, car->handling.legs + (layout.body.distance < car->body.distance));

    stunt_scene_t *stunt = scene->stunt = scene->stunt_storage;
    scene_set_sky(scene, road_sky_at(spec->setup, &layout.body));
    const theme_blend_t *sky = &scene->sky;
    scene->pitch = scene->bend = scene->slice_count = scene->forked_slices = 0;
    stunt->range = layout.range;
    stunt->haziness =
        PERCENT(10) +
        fixed_mix(PERCENT(sky->from->haze_percent), PERCENT(sky->to->haze_percent), sky->share) / 4;
    stunt->plain_colour = plain_colour(&layout);
    stunt->facet_count = stunt->facets_left_out = stunt->cockpit_sprite_count = 0;
    const sight_line_t line = aim_camera(scene, &layout, spec);

    road_model_add_vehicles(scene, &layout, spec);
    uint16_t order[MAX_STATIONS];
    const int32_t count = road_layout_order(&layout, order);
    for (int32_t i = 0; i < count; i++) {
        road_model_add_ground(scene, &layout, &layout.stations[order[i]]);
        road_model_add_scenery(scene, &layout, &layout.stations[order[i]], line.target);
    }
    if (scene->detail->backdrop_sprites != 0)
        stunt_scene_add_backdrop(scene);
}

const scene_builder_t road_model_builder = {.build = build};
