#include "ports/32x/model/own_art.h"

#ifndef WITHOUT_STUNTS

_Static_assert((int)INK_COUNT <= (int)MOST_BITMAP_INKS, "the painter has room for them");

static void clear(void *store, const track_t *track)
{
    (void)track;
    mars_own_art_t *art = store;
    art->store = (texel_store_t){art->texels, 0, sizeof art->texels};
}

static bool add(void *store, int32_t index, const image_t *image, art_role_t role)
{
    (void)role;
    mars_own_art_t *art = store;
    return texel_store_add(&art->store, image, &art->own.bitmaps[index].data);
}

const atlas_t *mars_own_art_load(mars_own_art_t *art, const scene_t *scene)
{
    static const own_atlas_machine_t machine = {MARS_PROP_LIMITS, mars_base_colours, INK_COUNT,
                                                clear, add};
    const own_objects_t *objects = scene_objects(scene);
    if (objects == NULL)
        return NULL;
    if (art->own.checksum != objects->checksum) {
        own_atlas_make(&art->own, scene->track, &machine, art);
        art->own.atlas.own_data = art->texels;
        art->own.checksum = objects->checksum;
    }
    return &art->own.atlas;
}

#endif
