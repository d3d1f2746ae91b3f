/* The steps of building a stunt track's scene. engine/road_model uses some of them too. */
#ifndef ENGINE_STUNT_SCENE_BUILD_H
#define ENGINE_STUNT_SCENE_BUILD_H

#include "engine/scene/builder.h"

extern const scene_builder_t stunt_scene_builder;

/* A car at a frame's instant, in the world. */
typedef struct {
    vector_t place;
    basis_t basis, gaze;
} car_placement_t;

car_placement_t car_placement_between(const stunt_car_t *before, const stunt_car_t *after,
                                      ratio_t share);

bool stunt_scene_add_warning(scene_t *scene, const frame_spec_t *spec);

/* Returns whether the camera is inside the followed car. */
bool stunt_scene_aim_camera(scene_t *scene, const frame_spec_t *spec);

void stunt_scene_add_cars(scene_t *scene, const frame_spec_t *spec, bool hides_own);
void stunt_scene_add_tiles(scene_t *scene, const world_t *world);
void stunt_scene_add_decor(scene_t *scene, const frame_spec_t *spec);

/* Smoke or dust behind a car's rear wheels. */
void stunt_scene_add_puffs(scene_t *scene, const frame_spec_t *spec, const car_placement_t *pose,
                           ratio_t strength, colour_t colour);

/* Leaves it out if it is out of sight, or there is no room. */
void stunt_scene_add_facet(scene_t *scene, const facet_t *facet);

void stunt_scene_add_backdrop(scene_t *scene);

/* Of a face with this normal in the world. */
ratio_t stunt_scene_brightness(vector_t normal);

static inline colour_t stunt_scene_shade(colour_t colour, ratio_t brightness)
{
    return brightness < ONE ? colour_mix(SHADE_COLOUR, colour, brightness)
                            : colour_shade(colour, brightness);
}

/* Whether any of a sphere, at a place from the camera, could be in the picture. */
bool stunt_scene_may_show(const scene_t *scene, vector_t centre, length_t radius);

/* Where sprites are always in front of polygons, one that is out of sight has to be left out. */
bool stunt_scene_must_hide(const scene_t *scene, const world_t *world, vector_t place);

/* A sprite at a place in the world. Returns NULL if it is out of sight, or there is no room. */
sprite_t *stunt_scene_add_sprite(scene_t *scene, int32_t art, vector_t place, const basis_t *basis,
                                 length_t range);

typedef struct {
    int32_t art, size_percent;
    vector_t place;
    const basis_t *basis;
    vector_t ground_normal;
    ratio_t opacity;
} stunt_prop_t;

/* Likewise a piece of scenery, with its shadow. */
sprite_t *stunt_scene_add_prop(scene_t *scene, const stunt_prop_t *prop, length_t range);

static inline vector_t stunt_scene_view(const stunt_scene_t *stunt, vector_t place)
{
    return basis_from_world(&stunt->camera, vector_sub(place, stunt->eye));
}

#endif
