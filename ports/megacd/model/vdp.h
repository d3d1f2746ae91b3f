/* The Mega Drive's video chip, set to 320x224, planes of 64x64 cells, and scrolling by lines. */
#ifndef PORTS_MEGACD_MODEL_VDP_H
#define PORTS_MEGACD_MODEL_VDP_H

#include "engine/art/picture_buffer.h"
#include "ports/common/model/console_timing.h"

enum {
    VRAM_TILES = 2048,
    TILE_SIDE = 8,
    TILE_WORDS = 16,
    PLANE_CELLS = 64,
    SCREEN_COLUMNS = CONSOLE_WIDTH / TILE_SIDE,
    PALETTE_INKS = 16,
    CRAM_COLOURS = 4 * PALETTE_INKS,
    CRAM_WHITE = 0xEEE,
    BLANK_LINE_BYTES = 204, /* that DMA moves */
};

enum { PLANE_A, PLANE_B, PLANES };

/* A name table entry, or "name": the word that puts a tile on a plane or a sprite. */
enum {
    NAME_PRIORITY = 0x8000,
    NAME_PALETTE_SHIFT = 13,
    NAME_FLIP_Y = 0x1000,
    NAME_FLIP_X = 0x0800,
    NAME_TILE = 0x07FF
};

enum { SPRITE_Y, SPRITE_SIZE_AND_LINK, SPRITE_NAME, SPRITE_X, SPRITE_WORDS };
enum { SPRITE_ORIGIN = 128, SPRITE_CELLS = 4, FRAME_SPRITES = 80, LINE_SPRITES = 20 };

/* Raster effects. The line interrupt writes whatever differs from the line before. */
typedef struct {
    uint16_t scrolls[PLANES][CONSOLE_HEIGHT]; /* upward */
    uint8_t backdrops[CONSOLE_HEIGHT];        /* which of the colours */
} mcd_raster_t;

typedef struct {
    uint16_t vram[VRAM_TILES * TILE_WORDS];
    uint16_t cram[CRAM_COLOURS];
    uint16_t names[PLANES], sprite_table, scroll_table; /* where in VRAM, in words */
    mcd_raster_t raster;
} mcd_vdp_t;

void mcd_vdp_reset(mcd_vdp_t *vdp);
void mcd_dma(mcd_vdp_t *vdp, uint16_t to_word, const uint16_t *from, int32_t words);

/* Sets the rest of a picture, in the blank that first shows it. */
void mcd_flip(mcd_vdp_t *vdp, const uint16_t colours[CRAM_COLOURS], const mcd_raster_t *raster,
              uint16_t scroll_table);

/* Returns how many sprites lost some of their pixels to the limits of a line. */
int32_t mcd_scan(const mcd_vdp_t *vdp, const picture_t *picture);

/* The 8-bit output for each of the 8 levels, as measured on a console. */
extern const uint8_t mcd_dac_levels[8];

/* What an entry of CRAM looks like. */
colour_t mcd_shown_colour(uint32_t entry);

#define EACH_PIXEL UINT64_C(0x0101010101010101)

/* A row of a tile or of a stamp's cell is eight inks in two words. The chips' models work on bytes:
 * each pixel gets its ink, with `high_bits` above that. */
static inline void mcd_unpack_row(uint8_t pixels[8], const uint16_t words[2], uint32_t high_bits,
                                  bool is_flipped)
{
    /* Each ink moves into a byte of its own, with the last pixel's lowest. */
    uint64_t inks = (uint64_t)words[0] << 32 | words[1];
    inks = (inks | inks << 8) & UINT64_C(0x00FF00FF00FF00FF);
    inks = (inks | inks << 4) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    inks |= (high_bits << 4) * EACH_PIXEL;
    if (is_flipped != (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__))
        inks = __builtin_bswap64(inks);
    __builtin_memcpy(pixels, &inks, sizeof inks);
}

#endif
