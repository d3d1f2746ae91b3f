#include "formats/gltf/race_animation.h"

#include "engine/art/catalogue.h"
#include "engine/road_scene/road_scene.h"
#include "formats/gltf/track_nodes.h"
#include "formats/io/memory.h"

#include <math.h>

/* Of one vehicle, from when it appears until it goes. */
typedef struct {
    json_t *node; /* NULL between two traffic cars */
    ticks_t born_tick;
    int32_t first_frame, last_frame;
    track_cursor_t centreline;
    bytes_t times, translations, rotations;
} keyframes_t;

struct race_animation {
    gltf_t gltf;
    const setup_t *setup;
    bool is_placed;
    placement_t placement;
    int32_t frame;
    driven_extent_t extent;
    keyframes_t cars[MAX_CARS], traffic[MAX_TRAFFIC];
    json_t *top_nodes, *channels, *samplers;
};

static void begin_vehicle(race_animation_t *race, keyframes_t *vehicle, const char *name,
                          int32_t art, colour_t paint)
{
    const int mesh = gltf_add_art(&race->gltf, NULL, art, &(tints_t){paint, .light = COLOUR_WHITE});
    *vehicle = (keyframes_t){json_pack("{s:o, s:i}", "name", json_text(name), "mesh", mesh),
                             .first_frame = race->frame};
}

static void add_camera(race_animation_t *race, const keyframes_t *car)
{
    const int camera =
        gltf_add(&race->gltf, "cameras",
                 json_pack("{s:s, s:{s:f, s:f, s:f}}", "type", "perspective", "perspective", "yfov",
                           0.87, "znear", 0.5, "zfar", 2000.0));
    const int node = gltf_add(&race->gltf, "nodes",
                              json_pack("{s:s, s:i, s:[f,f,f]}", "name", "Chase camera", "camera",
                                        camera, "translation", 0.0, 2.35, 7.4));
    json_object_set_new(car->node, "children", json_pack("[i]", node));
}

race_animation_t *race_animation_begin(const setup_t *setup, int32_t followed_car,
                                       const placement_t *placement)
{
    race_animation_t *race = memory_zeroed(1, sizeof *race);
    gltf_begin(&race->gltf);
    race->setup = setup;
    race->is_placed = placement != NULL;
    if (placement != NULL)
        race->placement = *placement;
    race->extent.first_segment = INT32_MAX;
    race->top_nodes = json_array();
    race->channels = json_array();
    race->samplers = json_array();
    for (int32_t car = 0; car < setup->event.cars; car++) {
        const entrant_t *entrant = &setup->entrants[car];
        char *name = memory_format("Car %d%s%s", (int)car, *entrant->driver != '\0' ? ": " : "",
                                   entrant->driver);
        begin_vehicle(race, &race->cars[car], name, art_of_body(entrant->trim.body),
                      (colour_t)entrant->trim.paint);
        memory_free(name);
    }
    add_camera(race, &race->cars[followed_car]);
    return race;
}

static void apply_placement(double position[3], double rotation[4], const placement_t *placement)
{
    const double turn = placement->turn_rad;
    const dvec3_t origin = placement->origin_m;
    const double x = position[0];
    const double q[4] = {rotation[0], rotation[1], rotation[2], rotation[3]};
    position[0] = origin.x + x * cos(turn) + position[2] * sin(turn);
    position[1] += origin.y;
    position[2] = origin.z - x * sin(turn) + position[2] * cos(turn);
    rotation[0] = cos(turn / 2) * q[0] + sin(turn / 2) * q[2];
    rotation[1] = cos(turn / 2) * q[1] + sin(turn / 2) * q[3];
    rotation[2] = cos(turn / 2) * q[2] - sin(turn / 2) * q[0];
    rotation[3] = cos(turn / 2) * q[3] - sin(turn / 2) * q[1];
}

static void add_keyframe(const race_animation_t *race, keyframes_t *vehicle, car_pose_t pose)
{
    const bool is_first = vehicle->times.size == 0;
    json_t *rest[2] = {is_first ? json_array() : NULL, is_first ? json_array() : NULL};
    double position[3];
    double rotation[4];
    for (size_t i = 0; i < 3; i++)
        position[i] = (double)pose.position[i] / METRE;
    for (size_t i = 0; i < 4; i++)
        rotation[i] = (double)pose.rotation[i] / QUATERNION_ONE;
    if (race->is_placed)
        apply_placement(position, rotation, &race->placement);
    gltf_append_float(&vehicle->times, (double)race->frame / TICKS_PER_SECOND);
    for (size_t i = 0; i < 3; i++) {
        gltf_append_float(&vehicle->translations, position[i]);
        if (is_first)
            json_array_append_new(rest[0], json_real(position[i]));
    }
    for (size_t i = 0; i < 4; i++) {
        gltf_append_float(&vehicle->rotations, rotation[i]);
        if (is_first)
            json_array_append_new(rest[1], json_real(rotation[i]));
    }
    if (is_first)
        json_object_update_new(
            vehicle->node, json_pack("{s:o, s:o}", "translation", rest[0], "rotation", rest[1]));
    vehicle->last_frame = race->frame;
}

static void add_channel(race_animation_t *race, int node, const char *path,
                        const char *interpolation, int times, int values)
{
    json_array_append_new(race->channels, json_pack("{s:i, s:{s:i, s:s}}", "sampler",
                                                    (int)json_array_size(race->samplers), "target",
                                                    "node", node, "path", path));
    json_array_append_new(race->samplers, json_pack("{s:i, s:i, s:s}", "input", times, "output",
                                                    values, "interpolation", interpolation));
}

/* glTF cannot hide a thing, so a traffic car has no size before and after its time. */
static void add_visibility(race_animation_t *race, int node, const keyframes_t *vehicle)
{
    const int32_t frames[3] = {0, vehicle->first_frame, vehicle->last_frame + 1};
    bytes_t times = {0};
    bytes_t scales = {0};
    for (size_t key = vehicle->first_frame == 0; key < 3 && frames[key] < race->frame; key++) {
        gltf_append_float(&times, (double)frames[key] / TICKS_PER_SECOND);
        for (size_t axis = 0; axis < 3; axis++)
            gltf_append_float(&scales, key == 1);
    }
    const int input = gltf_add_floats(&race->gltf, &times, 1, false);
    add_channel(race, node, "scale", "STEP", input,
                gltf_add_floats(&race->gltf, &scales, 3, false));
}

static void finish_vehicle(race_animation_t *race, keyframes_t *vehicle, bool is_traffic)
{
    if (vehicle->node == NULL)
        return;
    gltf_t *gltf = &race->gltf;
    const int node = gltf_add(gltf, "nodes", vehicle->node);
    const int times = gltf_add_floats(gltf, &vehicle->times, 1, false);
    add_channel(race, node, "translation", "LINEAR", times,
                gltf_add_floats(gltf, &vehicle->translations, 3, false));
    add_channel(race, node, "rotation", "LINEAR", times,
                gltf_add_floats(gltf, &vehicle->rotations, 4, false));
    if (is_traffic)
        add_visibility(race, node, vehicle);
    json_array_append_new(race->top_nodes, json_integer(node));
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

static void add_traffic(race_animation_t *race, keyframes_t *vehicle, const traffic_t *traffic,
                        const state_t *state)
{
    road_car_t placed;
    const bool is_there = traffic->plan.vehicle != VEHICLE_NONE &&
                          locate(&placed, race->setup, &state->road.cars[0], &traffic->body);
    if (!is_there || vehicle->born_tick != traffic->plan.born_tick)
        finish_vehicle(race, vehicle, true);
    if (!is_there)
        return;
    if (vehicle->node == NULL)
        begin_vehicle(race, vehicle, "Traffic", scene_traffic_art(traffic),
                      scene_traffic_paint(traffic));
    vehicle->born_tick = traffic->plan.born_tick;
    add_keyframe(race, vehicle,
                 road_car_pose(&vehicle->centreline, race->setup, &placed, state->race.tick));
}

bool race_animation_add(race_animation_t *race, const state_t *state)
{
    driven_extent_t *extent = &race->extent;
    if (race->frame > MAX_ANIMATION_TICKS)
        return false;
    for (int32_t car = 0; car < race->setup->event.cars; car++) {
        add_keyframe(race, &race->cars[car],
                     race_car_pose(&race->cars[car].centreline, race->setup, state, car));
        extent->first_segment = min32(extent->first_segment, race->cars[car].centreline.segments);
        extent->last_segment = max32(extent->last_segment, race->cars[car].centreline.segments);
        extent->routes[car] = state->road.cars[car].handling.route;
    }
    for (int32_t slot = 0; slot < race->setup->event.traffic_most; slot++)
        add_traffic(race, &race->traffic[slot], &state->road.traffic[slot], state);
    race->frame++;
    return true;
}

static int place_track(race_animation_t *race, int track)
{
    const dvec3_t origin = race->placement.origin_m;
    const double half_turn = race->placement.turn_rad / 2;
    return gltf_add(&race->gltf, "nodes",
                    json_pack("{s:s, s:[f,f,f], s:[f,f,f,f], s:[i]}", "name", "Site", "translation",
                              origin.x, origin.y, origin.z, "rotation", 0.0, sin(half_turn), 0.0,
                              cos(half_turn), "children", track));
}

void race_animation_finish(race_animation_t *race, FILE *file)
{
    for (size_t car = 0; car < MAX_CARS; car++)
        finish_vehicle(race, &race->cars[car], false);
    for (size_t slot = 0; slot < MAX_TRAFFIC; slot++)
        finish_vehicle(race, &race->traffic[slot], true);
    const int track = setup_is_stunt(race->setup)
                          ? gltf_add_world(&race->gltf, &race->setup->track)
                          : gltf_add_road(&race->gltf, race->setup, &race->extent);
    json_array_append_new(race->top_nodes,
                          json_integer(race->is_placed ? place_track(race, track) : track));
    gltf_add(&race->gltf, "animations",
             json_pack("{s:s, s:o, s:o}", "name", "Race", "channels", race->channels, "samplers",
                       race->samplers));
    gltf_finish(&race->gltf, race->top_nodes, file);
    memory_free(race);
}
