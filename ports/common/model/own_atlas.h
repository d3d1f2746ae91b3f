/* The bitmaps of a track's own objects. A model makes them once, when it is first given the track,
 * and keeps them where the machine would have had them from its cartridge or disc. */
#ifndef PORTS_COMMON_MODEL_OWN_ATLAS_H
#define PORTS_COMMON_MODEL_OWN_ATLAS_H

#include "ports/common/model/mesh_bitmap.h"

enum {
    MOST_OWN_POSES = 2 * MAX_OWN_OBJECTS,
    MOST_OWN_SIZES = 5,
    MOST_OWN_BITMAPS = MOST_OWN_POSES * MOST_OWN_SIZES,
};

typedef struct {
    uint64_t checksum; /* of the track that it is for, or 0 */
    atlas_t atlas;
    int32_t pose_count, bitmap_count;
    atlas_pose_t poses[MOST_OWN_POSES];
    atlas_bitmap_t bitmaps[MOST_OWN_BITMAPS];
    mesh_bitmap_painter_t painter;
} own_atlas_t;

/* What a machine brings to that. */
typedef struct {
    prop_limits_t limits;
    const pigment_t *inks;
    int32_t ink_count;
    /* Empties its store. */
    void (*clear)(void *store, const track_t *track);
    /* Sets the `data` and `extra` of the bitmap at `index`. Returns false if there is no room. */
    bool (*add)(void *store, int32_t index, const image_t *image, art_role_t role);
} own_atlas_machine_t;

/* All are made smaller until they fit. The track must have objects. */
void own_atlas_make(own_atlas_t *own, const track_t *track, const own_atlas_machine_t *machine,
                    void *store);

#endif
