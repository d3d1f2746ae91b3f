/* Goes through the cells in view, and shows their decor. */
#include "engine/stunt_scene/decor_view.h"

static const decor_cell_t *cell_at(const decor_viewer_t *viewer, int32_t x, int32_t z)
{
    const decor_cache_t *cache = &viewer->scene->stunt->decor;
    const uint32_t side = (uint32_t)decor_cache_side(viewer->scene->detail);
    const uint32_t slot =
        (uint32_t)(z - INT16_MIN) % side * side + (uint32_t)(x - INT16_MIN) % side;
    if (cache->keys[slot].x != x || cache->keys[slot].z != z) {
        cache->keys[slot] = (decor_key_t){(int16_t)x, (int16_t)z};
        decor_lay_out(&cache->cells[slot], viewer->world, viewer->theme, x, z);
    }
    return &cache->cells[slot];
}

static void forget_other_tracks(const decor_viewer_t *viewer)
{
    decor_cache_t *cache = &viewer->scene->stunt->decor;
    const int32_t side = decor_cache_side(viewer->scene->detail);
    const uint64_t fingerprint = (uint64_t)viewer->world->checksum << 32 |
                                 viewer->landscape->ground << 8 |
                                 (viewer->theme->water_sides & (uint32_t)SIDE_BOTH) << 1 | 1;
    for (int32_t i = 0; cache->fingerprint != fingerprint && i < side * side; i++)
        cache->keys[i] = (decor_key_t){INT16_MIN, INT16_MIN};
    cache->fingerprint = fingerprint;
}

static void add_cell(const decor_viewer_t *viewer, int32_t x, int32_t z)
{
    const scene_t *scene = viewer->scene;
    const stunt_scene_t *stunt = scene->stunt;
    const vector_t centre = survey_cell_centre(x, z);
    const vector_t gap = vector_sub(centre, stunt->eye);
    if (!vector_is_within(vector_level(gap), viewer->range + CELL_LENGTH))
        return;
    const decor_cell_t *cell = cell_at(viewer, x, z);
    if (!stunt_scene_may_show(scene, stunt_scene_view(stunt, cell->centre), cell->radius))
        return;
    for (size_t i = 0; i < cell->beam_count; i++)
        decor_show_beam(viewer, &cell->beams[i]);
    decor_show_props(viewer, cell);
    if (cell->patch != 0)
        decor_show_patch(viewer, viewer->landscape->patches[cell->patch - 1], centre);
}

void stunt_scene_add_decor(scene_t *scene, const frame_spec_t *spec)
{
    const stunt_scene_t *stunt = scene->stunt;
    decor_viewer_t viewer = {scene,
                             &spec->setup->track.world,
                             scene->sky.to,
                             landscape_of(scene->sky.to),
                             decor_range(scene->detail),
                             basis_from_world(&stunt->camera, VECTOR_UP),
                             .car_count = spec->setup->event.cars};
    for (int32_t i = 0; i < viewer.car_count; i++)
        viewer.cars[i] = car_placement_between(&spec->before->stunt.cars[i],
                                               &spec->after->stunt.cars[i], spec->share)
                             .place;
    viewer.sight = vector_sub(viewer.cars[spec->car], stunt->eye);
    forget_other_tracks(&viewer);
    decor_show_sea(&viewer);
    /* In rings from the camera's cell, so that what does not fit is far off. */
    const int32_t x = survey_cell_index(stunt->eye.x);
    const int32_t z = survey_cell_index(stunt->eye.z);
    add_cell(&viewer, x, z);
    for (int32_t ring = 1; ring <= decor_cache_side(scene->detail) / 2; ring++) {
        for (int32_t i = 0; i < 8 * ring; i++) {
            const int32_t along = i / 4 % 2 != 0 ? i / 8 + 1 : -(i / 8);
            const vector_t step = vector_turned((vector_t){along, 0, ring}, i);
            add_cell(&viewer, x + step.x, z + step.z);
        }
    }
}
