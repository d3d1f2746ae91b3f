/* The steps of bake_megacd. */
#ifndef CLI_BUILD_SPRITES_MCD_H
#define CLI_BUILD_SPRITES_MCD_H

#include "cli/build/sprites/print_c.h"
#include "ports/megacd/model/art.h"

ink_palette_t mcd_inks_for(int32_t art);

/* Draws the ground's two maps. */
void draw_textures(const image_t maps[]);

/* Packs the set's images into the maps from MAP_FIRST_SPRITES. Returns how many maps are in use.
 */
int32_t pack_sprite_maps(const image_t maps[MOST_MAPS], const sprite_set_t *set,
                         atlas_bitmap_t bitmaps[]);

/* Each prints its fields of mcd_art_t. */
void print_stamps(const image_t maps[], int32_t count);
void print_fades(void);
void print_tilemaps(void);
void print_hud_tiles(void);

#endif
