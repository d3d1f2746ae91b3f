/* Splits a placed bitmap into hardware sprites, and has the ASIC draw them. */
#ifndef PORTS_MEGACD_MODEL_SPRITE_SPLIT_H
#define PORTS_MEGACD_MODEL_SPRITE_SPLIT_H

#include "ports/megacd/model/painter.h"

enum { MOST_PIECES = 24, STRIP_WIDTH = SPRITE_CELLS * TILE_SIDE };

/* What the ASIC draws of a bitmap at one go, in pixels from the bitmap's corner. It is one hardware
 * sprite high, and takes a sprite for each strip of the bitmap that it crosses. */
typedef struct {
    int16_t x, y, width, height;
} mcd_piece_t;

typedef struct {
    placed_bitmap_t placed;
    angle_t roll;        /* if the pose rotates */
    const uint8_t *fade; /* or NULL */
    mcd_piece_t shown;   /* the part that is on the screen and not behind a crest */
    mcd_piece_t pieces[MOST_PIECES];
    int32_t count, tiles, lines, sprites;
} mcd_split_t;

static inline int32_t mcd_cells_for(int32_t pixels)
{
    return (pixels + TILE_SIDE - 1) >> 3;
}

/* Covers just what the bitmap has drawn. Returns false if that takes too many pieces or tiles. */
bool mcd_split_sprite(mcd_split_t *split, int32_t most_tiles);

/* The pieces' tiles follow one another from `image`, a word of Word RAM. */
void mcd_draw_pieces(mcd_painter_t *painter, const mcd_split_t *split, int32_t image);

#endif
