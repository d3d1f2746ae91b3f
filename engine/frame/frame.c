#include "engine/frame/frame.h"

#include "engine/hud/hud.h"
#include "engine/road_model/road_model.h"
#include "engine/road_scene/road_scene.h"
#include "engine/state/simulation.h"
#include "engine/stunt_scene/build.h"

/* They arrive nearly in order, which suits an insertion sort. */
static void sort_sprites(scene_t *scene)
{
    const sprite_t *sprite = scene->sprites;
    length_t furthest = INT32_MIN;
    for (int32_t i = 0; i < scene->sprite_count; i++, sprite++) {
        uint16_t *at = &scene->sprite_order[i];
        for (; sprite->order < furthest && at > scene->sprite_order &&
               scene_sprite(scene, at[-1])->order > sprite->order;
             at--)
            at[0] = at[-1];
        *at = (uint16_t)i;
        furthest = max32(furthest, sprite->order);
    }
}

void scene_build(scene_t *scene, const frame_spec_t *spec)
{
    const scene_builder_t *builder = SIMULATION_PICK(spec->setup->event.simulation, scene_builder);
    if (frame_has_free_camera(spec) && builder == &road_scene_builder)
        builder = &road_model_builder;
    scene->subject_paint = (colour_t)spec->setup->entrants[spec->car].trim.paint;
    scene->hud_count = scene->sprite_count = scene->backdrop_count = scene->sprites_left_out = 0;
    scene->stunt = NULL;
    if (HAS_OWN_OBJECTS)
        scene->track = &spec->setup->track;
    builder->build(scene, spec);
    sort_sprites(scene);
    hud_build(scene, spec, builder);
    if (HAS_GHOSTS)
        hud_add_labels(scene, spec);
    if (HAS_LETTERING)
        scene_letter(scene);
}
