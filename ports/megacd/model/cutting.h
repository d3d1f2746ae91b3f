/* Cuts a figure into hardware sprites, and has the ASIC draw them. */
#ifndef PORTS_MEGACD_MODEL_CUTTING_H
#define PORTS_MEGACD_MODEL_CUTTING_H

#include "ports/megacd/model/painter.h"

enum { MOST_PIECES = 24, STRIP_WIDTH = SPRITE_CELLS * TILE_SIDE };

/* What the ASIC draws of a figure at one go, in pixels from the figure's corner. It is one hardware
 * sprite high, and takes a sprite for each strip of the figure that it crosses. */
typedef struct {
    int16_t x, y, width, height;
} piece_t;

typedef struct {
    figure_t figure;
    angle_t roll;        /* if the figure turns */
    const uint8_t *fade; /* or NULL */
    piece_t shown;       /* the part that is on the screen and not behind a crest */
    piece_t pieces[MOST_PIECES];
    int32_t count, tiles, lines, sprites;
} cutting_t;

static inline int32_t cells_for(int32_t pixels)
{
    return (pixels + TILE_SIDE - 1) >> 3;
}

/* Covers what the cel has drawn, and no more. Returns false if that takes too many pieces
 * or tiles. */
bool mcd_cut(cutting_t *cutting, int32_t most_tiles);

/* The pieces' tiles follow one another from `image`, a word of Word RAM. */
void mcd_draw_pieces(mcd_painter_t *painter, const cutting_t *cutting, int32_t image);

#endif
