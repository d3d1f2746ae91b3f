/* Cars, ghosts and traffic, for a free camera. */
#include "engine/road/attitude.h"
#include "engine/road/vehicle_specs.h"
#include "engine/road_model/road_model.h"
#include "engine/road_scene/road_scene.h"
#include "engine/stunt/rigid_body.h"
#include "engine/stunt_scene/build.h"

typedef struct {
    scene_t *scene;
    const road_layout_t *layout;
    const frame_spec_t *spec;
} view_of_road_t;

/* A vehicle at the frame's instant. */
typedef struct {
    body_t body;
    road_pose_t ground;        /* under it, and turned as it is */
    car_placement_t placement; /* of its wheels */
} vehicle_pose_t;

static bool find_ground(vehicle_pose_t *pose, const view_of_road_t *view, const body_t *before,
                        const body_t *after)
{
    const body_t *body = &pose->body;
    pose->body = road_body_at_frame(view->spec, before, after);
    const station_t *station = road_layout_find(view->layout, body);
    if (station != NULL)
        pose->ground =
            road_layout_pose(station, body->distance - station->mark.distance, body->offset);
    return station != NULL;
}

static void take_attitude(vehicle_pose_t *pose, attitude_t attitude)
{
    const basis_t *level = &pose->ground.basis;
    pose->ground.basis = basis_yawed(level, attitude.yaw);
    const vector_t ahead =
        basis_to_world(level, (vector_t){0, fixed_sin(attitude.pitch), fixed_cos(attitude.pitch)});
    const vector_t up = vector_cross(level->right, ahead);
    const ratio_t sine = fixed_sin(attitude.roll);
    const ratio_t cosine = fixed_cos(attitude.roll);
    const basis_t basis = {vector_move(vector_scale(level->right, cosine), up, -sine),
                           vector_move(vector_scale(up, cosine), level->right, sine), ahead};
    const vector_t pivot = vector_move(pose->ground.place, level->up, CAR_PIVOT + attitude.lift);
    pose->placement = (car_placement_t){vector_move(pivot, basis.up, -CAR_PIVOT), basis, basis};
}

static sprite_t *add_vehicle(scene_t *scene, const vehicle_pose_t *pose, int32_t art,
                             colour_t paint)
{
    sprite_t *sprite = stunt_scene_add_sprite(scene, art, pose->placement.place,
                                              &pose->placement.basis, scene->detail->vehicle_range);
    if (sprite != NULL) {
        sprite->paint = paint;
        sprite->lamps = scene->night / 2;
    }
    return sprite;
}

/* One that is about to run through the camera thins out first. */
static void thin_near_camera(sprite_t *sprite, const scene_t *scene, const vehicle_pose_t *pose,
                             length_t half_length)
{
    const vector_t eye =
        basis_from_world(&pose->ground.basis, vector_sub(scene->stunt->eye, pose->ground.place));
    const length_t clear = max32(max32(abs32(eye.x) - 2 * METRE, eye.y - 4 * METRE),
                                 abs32(eye.z) - half_length - METRE);
    sprite->opacity = fixed_mul(sprite->opacity, fixed_share(clear, METRE));
}

static void add_shadow(scene_t *scene, const sprite_t *sprite, const vehicle_pose_t *pose,
                       length_t half_width, length_t half_length)
{
    if (!scene->detail->vehicles_bring_shadows ||
        (sprite->is_subject && !scene->detail->keeps_level))
        road_model_add_shadow(scene, sprite, ART_SQUARE_SHADOW, &pose->ground, half_width * 9 / 8,
                              half_length);
}

static sprite_t *add_racer(vehicle_pose_t *pose, const view_of_road_t *view,
                           const road_car_t *before, const road_car_t *after, const trim_t *trim,
                           number_t brake)
{
    const frame_spec_t *spec = view->spec;
    if (!find_ground(pose, view, &before->body, &after->body))
        return NULL;
    const attitude_t from = attitude_of(before, spec->before->race.tick);
    const attitude_t to = attitude_of(after, spec->after->race.tick);
    take_attitude(pose, (attitude_t){angle_between(from.yaw, to.yaw, spec->share),
                                     angle_between(from.pitch, to.pitch, spec->share),
                                     angle_between(from.roll, to.roll, spec->share),
                                     fixed_mix(from.lift, to.lift, spec->share)});
    sprite_t *car = add_vehicle(view->scene, pose, art_of_body(trim->body), (colour_t)trim->paint);
    if (car != NULL)
        car->lamps = max32(car->lamps, input_pedal_share(brake));
    return car;
}

static void add_car(const view_of_road_t *view, int32_t index)
{
    const frame_spec_t *spec = view->spec;
    scene_t *scene = view->scene;
    const road_car_t *before = &spec->before->road.cars[index];
    const handling_t *handling = &before->handling;
    vehicle_pose_t pose;
    sprite_t *car =
        add_racer(&pose, view, before, &spec->after->road.cars[index],
                  &spec->setup->entrants[index].trim, spec->before->cars[index].controls.brake);
    if (car == NULL)
        return;
    car->is_subject = index == spec->car;
    if (handling->incident == INCIDENT_RECOVERY)
        car->opacity = fixed_mul(car->opacity, PERCENT(70));
    if (!car->is_subject)
        thin_near_camera(car, scene, &pose, CAR_HALF_LENGTH);
    add_shadow(scene, car, &pose, CAR_HALF_WIDTH, CAR_HALF_LENGTH * 19 / 20);

    const car_placement_t middle = {vector_move(pose.ground.place, VECTOR_UP, RIDE_HEIGHT),
                                    pose.ground.basis, pose.ground.basis};
    const theme_blend_t theme = road_theme_at(spec->setup, &pose.body, pose.body.offset > 0);
    if (handling->dust > 0)
        stunt_scene_add_puffs(
            scene, spec, &middle, handling->dust,
            colour_shade(theme_blend_colour(&theme, THEME_SHOULDER), PERCENT(125)));
    else if (handling->slide > 0)
        stunt_scene_add_puffs(scene, spec, &middle, handling->slide, SMOKE_COLOUR);
}

static void add_traffic(const view_of_road_t *view, int32_t slot)
{
    const frame_spec_t *spec = view->spec;
    const traffic_t *before = &spec->before->road.traffic[slot];
    const traffic_t *after = &spec->after->road.traffic[slot];
    vehicle_pose_t pose;
    if (before->plan.vehicle == VEHICLE_NONE ||
        !find_ground(&pose, view, &before->body,
                     after->plan.vehicle != VEHICLE_NONE ? &after->body : &before->body))
        return;
    take_attitude(&pose, (attitude_t){.yaw = scene_traffic_yaw(&pose.body)});
    sprite_t *sprite =
        add_vehicle(view->scene, &pose, scene_traffic_art(before), scene_traffic_paint(before));
    if (sprite == NULL)
        return;
    sprite->opacity =
        fixed_mul(sprite->opacity,
                  fixed_share(spec->before->race.tick - before->plan.born_tick, ARRIVAL_TICKS));
    if (pose.body.speed > before->plan.pace)
        sprite->lamps = ONE;
    thin_near_camera(sprite, view->scene, &pose, vehicle_of(before)->half_length);
    add_shadow(view->scene, sprite, &pose, vehicle_of(before)->half_width,
               vehicle_of(before)->half_length);
}

static sprite_t *place_ghost(const void *view, const ghost_frame_t *ghost)
{
    vehicle_pose_t pose;
    return add_racer(&pose, view, &ghost->before, &ghost->after, &ghost->trim, ghost->brake);
}

void road_model_add_vehicles(scene_t *scene, const road_layout_t *layout, const frame_spec_t *spec)
{
    const view_of_road_t view = {scene, layout, spec};
    /* The followed car comes first, so that there is always room for it. */
    add_car(&view, spec->car);
    for (int32_t car = 0; car < spec->setup->event.cars; car++) {
        if (car != spec->car)
            add_car(&view, car);
    }
    for (int32_t slot = 0; slot < spec->setup->event.traffic_most; slot++)
        add_traffic(&view, slot);
    scene_add_ghosts(scene, spec->ghosts, place_ghost, &view);
}
