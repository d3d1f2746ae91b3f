#include "formats/gltf/race_animation.h"

#include "engine/art/catalogue.h"
#include "engine/road_scene/road_scene.h"
#include "formats/gltf/track_nodes.h"
#include "formats/io/memory.h"

#include <stdlib.h>

/* A vehicle's keyframes, from when it appears until it goes. */
typedef struct {
    json_t *node; /* NULL between two traffic cars */
    ticks_t born_tick;
    int32_t first_frame, last_frame;
    track_cursor_t centreline;
    bytes_t times, translations, rotations;
} animated_vehicle_t;

struct race_animation {
    gltf_t gltf;
    const setup_t *setup;
    int32_t frame;
    driven_extent_t extent;
    animated_vehicle_t cars[MAX_CARS], traffic[MAX_TRAFFIC];
    json_t *top_nodes, *channels, *samplers;
};

static void begin_vehicle(race_animation_t *animation, animated_vehicle_t *vehicle,
                          const char *name, int32_t art, colour_t paint)
{
    const int mesh = gltf_add_art(&animation->gltf, art, &(tints_t){paint, .light = COLOUR_WHITE});
    *vehicle = (animated_vehicle_t){json_pack("{s:o, s:i}", "name", json_text(name), "mesh", mesh),
                                    .first_frame = animation->frame};
}

static void add_camera(race_animation_t *animation, const animated_vehicle_t *car)
{
    const int camera =
        gltf_add(&animation->gltf, "cameras",
                 json_pack("{s:s, s:{s:f, s:f, s:f}}", "type", "perspective", "perspective", "yfov",
                           0.87, "znear", 0.5, "zfar", 2000.0));
    const int node = gltf_add(&animation->gltf, "nodes",
                              json_pack("{s:s, s:i, s:[f,f,f]}", "name", "Chase camera", "camera",
                                        camera, "translation", 0.0, 2.35, 7.4));
    json_object_set_new(car->node, "children", json_pack("[i]", node));
}

race_animation_t *race_animation_begin(const setup_t *setup, int32_t followed_car)
{
    race_animation_t *animation = memory_zeroed(1, sizeof *animation);
    gltf_begin(&animation->gltf);
    animation->setup = setup;
    animation->extent.first_segment = INT32_MAX;
    animation->top_nodes = json_array();
    animation->channels = json_array();
    animation->samplers = json_array();
    for (int32_t car = 0; car < setup->event.cars; car++) {
        const entrant_t *entrant = &setup->entrants[car];
        char *name = memory_format("Car %d%s%s", (int)car, *entrant->driver != '\0' ? ": " : "",
                                   entrant->driver);
        begin_vehicle(animation, &animation->cars[car], name, art_of_body(entrant->trim.body),
                      (colour_t)entrant->trim.paint);
        memory_free(name);
    }
    add_camera(animation, &animation->cars[followed_car]);
    return animation;
}

static void add_keyframe(const race_animation_t *animation, animated_vehicle_t *vehicle,
                         car_pose_t pose)
{
    const bool is_first = vehicle->times.size == 0;
    json_t *rest[2] = {is_first ? json_array() : NULL, is_first ? json_array() : NULL};
    gltf_append_float(&vehicle->times, (double)animation->frame / TICKS_PER_SECOND);
    for (size_t i = 0; i < 3; i++) {
        gltf_append_float(&vehicle->translations, (double)pose.position[i] / METRE);
        if (is_first)
            json_array_append_new(rest[0], json_real((double)pose.position[i] / METRE));
    }
    for (size_t i = 0; i < 4; i++) {
        gltf_append_float(&vehicle->rotations, (double)pose.rotation[i] / QUATERNION_ONE);
        if (is_first)
            json_array_append_new(rest[1], json_real((double)pose.rotation[i] / QUATERNION_ONE));
    }
    if (is_first)
        json_object_update_new(
            vehicle->node, json_pack("{s:o, s:o}", "translation", rest[0], "rotation", rest[1]));
    vehicle->last_frame = animation->frame;
}

static void add_channel(race_animation_t *animation, int node, const char *path,
                        const char *interpolation, int times, int values)
{
    json_array_append_new(animation->channels, json_pack("{s:i, s:{s:i, s:s}}", "sampler",
                                                         (int)json_array_size(animation->samplers),
                                                         "target", "node", node, "path", path));
    json_array_append_new(animation->samplers,
                          json_pack("{s:i, s:i, s:s}", "input", times, "output", values,
                                    "interpolation", interpolation));
}

/* glTF cannot hide a thing, so a traffic car has no size before and after its time. */
static void add_visibility(race_animation_t *animation, int node, const animated_vehicle_t *vehicle)
{
    const int32_t frames[3] = {0, vehicle->first_frame, vehicle->last_frame + 1};
    bytes_t times = {0};
    bytes_t scales = {0};
    for (size_t key = vehicle->first_frame == 0; key < 3 && frames[key] < animation->frame; key++) {
        gltf_append_float(&times, (double)frames[key] / TICKS_PER_SECOND);
        for (size_t axis = 0; axis < 3; axis++)
            gltf_append_float(&scales, key == 1);
    }
    const int input = gltf_add_floats(&animation->gltf, &times, 1, false);
    add_channel(animation, node, "scale", "STEP", input,
                gltf_add_floats(&animation->gltf, &scales, 3, false));
}

static void finish_vehicle(race_animation_t *animation, animated_vehicle_t *vehicle,
                           bool is_traffic)
{
    if (vehicle->node == NULL)
        return;
    gltf_t *gltf = &animation->gltf;
    const int node = gltf_add(gltf, "nodes", vehicle->node);
    const int times = gltf_add_floats(gltf, &vehicle->times, 1, false);
    add_channel(animation, node, "translation", "LINEAR", times,
                gltf_add_floats(gltf, &vehicle->translations, 3, false));
    add_channel(animation, node, "rotation", "LINEAR", times,
                gltf_add_floats(gltf, &vehicle->rotations, 4, false));
    if (is_traffic)
        add_visibility(animation, node, vehicle);
    json_array_append_new(animation->top_nodes, json_integer(node));
    vehicle->node = NULL;
}

/* Traffic keeps no count of stages and forks, so it borrows that of the car which it is near. */
static bool locate(road_car_t *placed, const setup_t *setup, const road_car_t *car,
                   const body_t *body)
{
    const length_t along = course_gap(setup, &car->body, body).along;
    const int32_t joins = (along > 0 && body->distance < car->body.distance) -
                          (along < 0 && body->distance > car->body.distance);
    const int32_t forks = car->handling.forks + (joins > 0 && body->branch != 0) -
                          (joins < 0 && car->body.branch != 0);
    *placed =
        (road_car_t){*body, {.legs = car->handling.legs + joins, .route = car->handling.route}};
    if (body->branch != 0 && forks > 0 && forks <= MAX_FORKS)
        placed->handling.route = (car->handling.route & ~(1 << (forks - 1))) | (body->branch > 0)
                                                                                   << (forks - 1);
    return abs32(along) < FAR_APART;
}

static void add_traffic(race_animation_t *animation, animated_vehicle_t *vehicle,
                        const traffic_t *traffic, const state_t *state)
{
    road_car_t placed;
    const bool is_there = traffic->plan.vehicle != VEHICLE_NONE &&
                          locate(&placed, animation->setup, &state->road.cars[0], &traffic->body);
    if (!is_there || vehicle->born_tick != traffic->plan.born_tick)
        finish_vehicle(animation, vehicle, true);
    if (!is_there)
        return;
    if (vehicle->node == NULL)
        begin_vehicle(animation, vehicle, "Traffic", scene_traffic_art(traffic),
                      scene_traffic_paint(traffic));
    vehicle->born_tick = traffic->plan.born_tick;
    add_keyframe(animation, vehicle,
                 road_car_pose(&vehicle->centreline, animation->setup, &placed, state->race.tick));
}

bool race_animation_add(race_animation_t *animation, const state_t *state)
{
    driven_extent_t *extent = &animation->extent;
    if (animation->frame > MAX_ANIMATION_TICKS)
        return false;
    for (int32_t car = 0; car < animation->setup->event.cars; car++) {
        add_keyframe(animation, &animation->cars[car],
                     race_car_pose(&animation->cars[car].centreline, animation->setup, state, car));
        extent->first_segment =
            min32(extent->first_segment, animation->cars[car].centreline.segments);
        extent->last_segment =
            max32(extent->last_segment, animation->cars[car].centreline.segments);
        extent->routes[car] = state->road.cars[car].handling.route;
    }
    for (int32_t slot = 0; slot < animation->setup->event.traffic_most; slot++)
        add_traffic(animation, &animation->traffic[slot], &state->road.traffic[slot], state);
    animation->frame++;
    return true;
}

void race_animation_finish(race_animation_t *animation, FILE *file)
{
    for (size_t car = 0; car < MAX_CARS; car++)
        finish_vehicle(animation, &animation->cars[car], false);
    for (size_t slot = 0; slot < MAX_TRAFFIC; slot++)
        finish_vehicle(animation, &animation->traffic[slot], true);
    json_array_append_new(
        animation->top_nodes,
        json_integer(setup_is_stunt(animation->setup)
                         ? gltf_add_world(&animation->gltf, &animation->setup->track)
                         : gltf_add_road(&animation->gltf, animation->setup, &animation->extent)));
    gltf_add(&animation->gltf, "animations",
             json_pack("{s:s, s:o, s:o}", "name", "Race", "channels", animation->channels,
                       "samplers", animation->samplers));
    gltf_finish(&animation->gltf, animation->top_nodes, file);
    memory_free(animation);
}
