/* The steps of bake_megacd. */
#ifndef CLI_BUILD_SPRITES_MCD_H
#define CLI_BUILD_SPRITES_MCD_H

#include "cli/build/sprites/print_c.h"
#include "ports/megacd/model/bitmap_masks.h"

ink_palette_t mcd_inks_for(int32_t art);

/* Draws the ground's two maps. */
void draw_textures(const image_t maps[]);

/* A square of an image as the VDP and the ASIC store it: in columns of cells, four inks to a word.
 * It looks right when it is flipped and turned as `orientation`, a map's word, says. */
void cut_cells(uint16_t words[], const image_t *image, int32_t x, int32_t y, uint32_t side,
               uint16_t orientation);

/* Packs the set's images into the maps from MAP_FIRST_SPRITES. Returns how many maps are used. */
int32_t pack_sprite_maps(const image_t maps[MOST_MAPS], const sprite_set_t *set,
                         atlas_bitmap_t bitmaps[]);

/* Each prints its fields of mcd_art_t. */
void print_stamps(const image_t maps[], int32_t count);
void print_fades(void);
void print_tilemaps(void);
void print_hud_tiles(void);

#endif
