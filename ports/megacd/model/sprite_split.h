/* Splits a placed bitmap into hardware sprites, and has the ASIC draw them. */
#ifndef PORTS_MEGACD_MODEL_SPRITE_SPLIT_H
#define PORTS_MEGACD_MODEL_SPRITE_SPLIT_H

#include "ports/megacd/model/painter.h"

enum { STRIP_WIDTH = SPRITE_CELLS * TILE_SIDE };

typedef struct {
    placed_bitmap_t placed;
    angle_t roll;        /* if the pose rotates */
    const uint8_t *fade; /* or NULL */
    mcd_piece_t shown;   /* the part that is on the screen and not behind a crest */
    mcd_pieces_t cut;
} mcd_split_t;

static inline int32_t mcd_cells_for(int32_t pixels)
{
    return (pixels + TILE_SIDE - 1) >> 3;
}

/* Sets what is shown, from the placement. */
void mcd_clip_sprite(mcd_split_t *split);

/* Then covers just what the bitmap has drawn. Returns false if that takes too many pieces or tiles.
 */
bool mcd_split_sprite(mcd_split_t *split, int32_t most_tiles);

/* The pieces' tiles follow one another from `image`, a word of Word RAM. */
void mcd_draw_pieces(mcd_painter_t *painter, const mcd_split_t *split, int32_t image);

#endif
