/* The bitmaps of a track's own objects. Word RAM is all but full, so they take the stamps of the
 * built-in scenery that the track does not use. */
#ifndef PORTS_MEGACD_MODEL_OWN_ART_H
#define PORTS_MEGACD_MODEL_OWN_ART_H

#include "ports/common/model/own_atlas.h"
#include "ports/megacd/model/art.h"

/* Its checksum is 0 to begin, when Word RAM has only the built-in art. */
typedef struct {
    own_atlas_t own;
    uint16_t masks[MOST_OWN_BITMAPS][BITMAP_BANDS];
    uint16_t *word_ram;
    bool is_taken[MOST_STAMPS];
    int32_t next_stamp;
    int32_t map, x, y, shelf_end; /* where the next bitmap goes: they stand in rows */
} mcd_own_art_t;

/* For the painter. NULL if the scene's track has no objects, and Word RAM is then as it began. */
const atlas_t *mcd_own_art_load(mcd_own_art_t *art, uint16_t *word_ram, const scene_t *scene);

#endif
