#include "formats/gltf/film.h"

#include "engine/art/catalogue.h"
#include "engine/scene/parts.h"
#include "formats/gltf/land.h"
#include "formats/io/memory.h"

#include <stdlib.h>

/* A vehicle, for as long as it is there. */
typedef struct {
    json_t *node; /* NULL between two traffic cars */
    ticks_t born_tick;
    int32_t first_frame, last_frame;
    survey_t survey;
    bytes_t times, translations, rotations;
} actor_t;

struct film {
    gltf_t gltf;
    const setup_t *setup;
    int32_t frame;
    journey_t journey;
    actor_t cars[MAX_CARS], traffic[MAX_TRAFFIC];
    json_t *top_nodes, *channels, *samplers;
};

static void cast(film_t *film, actor_t *actor, const char *name, int32_t art, colour_t paint)
{
    const int mesh = gltf_add_art(&film->gltf, art, &(tints_t){paint, .light = COLOUR_WHITE});
    *actor = (actor_t){json_pack("{s:o, s:i}", "name", json_text(name), "mesh", mesh),
                       .first_frame = film->frame};
}

static void add_camera(film_t *film, const actor_t *car)
{
    const int lens = gltf_add(&film->gltf, "cameras",
                              json_pack("{s:s, s:{s:f, s:f, s:f}}", "type", "perspective",
                                        "perspective", "yfov", 0.87, "znear", 0.5, "zfar", 2000.0));
    const int node = gltf_add(&film->gltf, "nodes",
                              json_pack("{s:s, s:i, s:[f,f,f]}", "name", "Chase camera", "camera",
                                        lens, "translation", 0.0, 2.35, 7.4));
    json_object_set_new(car->node, "children", json_pack("[i]", node));
}

film_t *film_begin(const setup_t *setup, int32_t followed_car)
{
    film_t *film = memory_zeroed(1, sizeof *film);
    gltf_begin(&film->gltf);
    film->setup = setup;
    film->journey.first_segment = INT32_MAX;
    film->top_nodes = json_array();
    film->channels = json_array();
    film->samplers = json_array();
    for (int32_t car = 0; car < setup->event.cars; car++) {
        const entrant_t *entrant = &setup->entrants[car];
        char *name = memory_format("Car %d%s%s", (int)car, *entrant->driver != '\0' ? ": " : "",
                                   entrant->driver);
        cast(film, &film->cars[car], name, art_of_body(entrant->trim.body),
             (colour_t)entrant->trim.paint);
        free(name);
    }
    add_camera(film, &film->cars[followed_car]);
    return film;
}

static void add_key(const film_t *film, actor_t *actor, pose_t pose)
{
    const bool is_first = actor->times.size == 0;
    json_t *rest[2] = {is_first ? json_array() : NULL, is_first ? json_array() : NULL};
    floats_add(&actor->times, (double)film->frame / TICKS_PER_SECOND);
    for (size_t i = 0; i < 3; i++) {
        floats_add(&actor->translations, (double)pose.position[i] / METRE);
        if (is_first)
            json_array_append_new(rest[0], json_real((double)pose.position[i] / METRE));
    }
    for (size_t i = 0; i < 4; i++) {
        floats_add(&actor->rotations, (double)pose.rotation[i] / QUATERNION_ONE);
        if (is_first)
            json_array_append_new(rest[1], json_real((double)pose.rotation[i] / QUATERNION_ONE));
    }
    if (is_first)
        json_object_update_new(
            actor->node, json_pack("{s:o, s:o}", "translation", rest[0], "rotation", rest[1]));
    actor->last_frame = film->frame;
}

static void add_channel(film_t *film, int node, const char *path, const char *interpolation,
                        int times, int values)
{
    json_array_append_new(film->channels, json_pack("{s:i, s:{s:i, s:s}}", "sampler",
                                                    (int)json_array_size(film->samplers), "target",
                                                    "node", node, "path", path));
    json_array_append_new(film->samplers, json_pack("{s:i, s:i, s:s}", "input", times, "output",
                                                    values, "interpolation", interpolation));
}

/* glTF cannot hide a thing, so a traffic car has no size before and after its time. */
static void add_visibility(film_t *film, int node, const actor_t *actor)
{
    const int32_t frames[3] = {0, actor->first_frame, actor->last_frame + 1};
    bytes_t times = {0};
    bytes_t scales = {0};
    for (size_t key = actor->first_frame == 0; key < 3 && frames[key] < film->frame; key++) {
        floats_add(&times, (double)frames[key] / TICKS_PER_SECOND);
        for (size_t axis = 0; axis < 3; axis++)
            floats_add(&scales, key == 1);
    }
    const int input = gltf_add_floats(&film->gltf, &times, 1, false);
    add_channel(film, node, "scale", "STEP", input,
                gltf_add_floats(&film->gltf, &scales, 3, false));
}

static void retire(film_t *film, actor_t *actor, bool is_traffic)
{
    if (actor->node == NULL)
        return;
    gltf_t *gltf = &film->gltf;
    const int node = gltf_add(gltf, "nodes", actor->node);
    const int times = gltf_add_floats(gltf, &actor->times, 1, false);
    add_channel(film, node, "translation", "LINEAR", times,
                gltf_add_floats(gltf, &actor->translations, 3, false));
    add_channel(film, node, "rotation", "LINEAR", times,
                gltf_add_floats(gltf, &actor->rotations, 4, false));
    if (is_traffic)
        add_visibility(film, node, actor);
    json_array_append_new(film->top_nodes, json_integer(node));
    actor->node = NULL;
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

static void add_traffic(film_t *film, actor_t *actor, const traffic_t *traffic,
                        const state_t *state)
{
    road_car_t placed;
    const bool is_there = traffic->plan.vehicle != VEHICLE_NONE &&
                          locate(&placed, film->setup, &state->road.cars[0], &traffic->body);
    if (!is_there || actor->born_tick != traffic->plan.born_tick)
        retire(film, actor, true);
    if (!is_there)
        return;
    if (actor->node == NULL)
        cast(film, actor, "Traffic", scene_traffic_art(traffic), scene_traffic_paint(traffic));
    actor->born_tick = traffic->plan.born_tick;
    add_key(film, actor, pose_of(&actor->survey, film->setup, &placed, state->race.tick));
}

bool film_add(film_t *film, const state_t *state)
{
    journey_t *journey = &film->journey;
    if (film->frame > MOST_FILM_TICKS)
        return false;
    for (int32_t car = 0; car < film->setup->event.cars; car++) {
        add_key(film, &film->cars[car],
                pose_of_car(&film->cars[car].survey, film->setup, state, car));
        journey->first_segment = min32(journey->first_segment, film->cars[car].survey.segments);
        journey->last_segment = max32(journey->last_segment, film->cars[car].survey.segments);
        journey->routes[car] = state->road.cars[car].handling.route;
    }
    for (int32_t slot = 0; slot < film->setup->event.traffic_most; slot++)
        add_traffic(film, &film->traffic[slot], &state->road.traffic[slot], state);
    film->frame++;
    return true;
}

void film_finish(film_t *film, FILE *file)
{
    for (size_t car = 0; car < MAX_CARS; car++)
        retire(film, &film->cars[car], false);
    for (size_t slot = 0; slot < MAX_TRAFFIC; slot++)
        retire(film, &film->traffic[slot], true);
    json_array_append_new(film->top_nodes,
                          json_integer(setup_is_stunt(film->setup)
                                           ? land_add_world(&film->gltf, &film->setup->track)
                                           : land_add(&film->gltf, film->setup, &film->journey)));
    gltf_add(&film->gltf, "animations",
             json_pack("{s:s, s:o, s:o}", "name", "Race", "channels", film->channels, "samplers",
                       film->samplers));
    gltf_finish(&film->gltf, film->top_nodes, file);
    free(film);
}
