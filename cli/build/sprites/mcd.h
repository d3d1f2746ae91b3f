/* The steps of bake_megacd. */
#ifndef CLI_BUILD_SPRITES_MCD_H
#define CLI_BUILD_SPRITES_MCD_H

#include "cli/build/sprites/print.h"
#include "ports/megacd/model/art.h"

inks_t mcd_inks_for(int32_t art);

/* Draws the ground's two maps. */
void draw_textures(const image_t maps[]);

/* Packs the album's images into the maps from MAP_FIRST_SHEET. Returns how many maps are in use. */
int32_t pack_sheets(const image_t maps[MOST_MAPS], const album_t *album, cel_t cels[]);

/* Each prints its fields of mcd_art_t. */
void print_stamps(const image_t maps[], int32_t count);
void print_fades(void);
void print_mosaics(void);
void print_marks(void);

#endif
