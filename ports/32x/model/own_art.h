/* The bitmaps of a track's own objects, in what a cartridge of 4 MiB has to spare. */
#ifndef PORTS_32X_MODEL_OWN_ART_H
#define PORTS_32X_MODEL_OWN_ART_H

#include "ports/32x/model/texel_store.h"
#include "ports/common/model/own_atlas.h"

enum { MARS_OWN_ART_BYTES = 1 << 20 };

/* Its checksum is 0 to begin. */
typedef struct {
    own_atlas_t own;
    texel_store_t store;
    uint8_t texels[MARS_OWN_ART_BYTES];
} mars_own_art_t;

/* For the painter. NULL if the scene's track has no objects. */
const atlas_t *mars_own_art_load(mars_own_art_t *art, const scene_t *scene);

#endif
